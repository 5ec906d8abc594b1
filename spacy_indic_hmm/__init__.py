"""Tags, word languages and phrase chunks for Indian languages and code-mixed text."""

import os
from typing import TYPE_CHECKING, Any

from spacy_indic_hmm.errors import IndicHmmError, IndicHmmWarning

if TYPE_CHECKING:
    from spacy.language import Language

__all__ = ["IndicHmmError", "IndicHmmWarning", "load"]


def load(name: str | os.PathLike[str], **options: Any) -> "Language":
    """A spaCy pipeline with our tokenizer and a component for each task of a model.

    `name` is a bundled model or a file. Each option goes to the components that have it.
    """
    from spacy_indic_hmm.pipeline.assembly import assemble  # spaCy takes seconds to import.

    return assemble(name, options)
