"""Tags, lemmas, chunks, entities and word languages for Indian languages and code-mixed text."""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from spacy_indic_hmm.errors import IndicHmmError, IndicHmmWarning

if TYPE_CHECKING:
    from spacy.language import Language

__all__ = ["IndicHmmError", "IndicHmmWarning", "load"]
__version__ = "0.8.0"


def load(
    name: str | os.PathLike[str],
    *,
    exclude: str | Iterable[str] = (),
    disable: str | Iterable[str] = (),
    enable: str | Iterable[str] = (),
    **options: Any,
) -> "Language":
    """Give a spaCy pipeline: this package's tokenizer, and a component for each task of a model.

    `name` is a bundled model or a file. `exclude`, `disable` and `enable` work as in `spacy.load`,
    and take this package's component names ("hmm_tagger") or spaCy's ("tagger"). Each of the other
    `options`, such as `beam` or `lexicon`, goes to the components that have that option.
    """
    from spacy_indic_hmm.pipeline.assembly import assemble  # spaCy takes seconds to import.

    return assemble(name, exclude, disable, enable, options)
