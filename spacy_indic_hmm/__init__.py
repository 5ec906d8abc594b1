"""Tags, lemmas, chunks, entities and word languages for Indian languages and code-mixed text."""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from spacy_indic_hmm.errors import IndicHmmError, IndicHmmWarning

if TYPE_CHECKING:
    from spacy.language import Language

    from spacy_indic_hmm.spelling.pair_files import Pairs

__all__ = ["IndicHmmError", "IndicHmmWarning", "load", "transliterate"]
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


def transliterate(
    text: str,
    to: str | os.PathLike[str],
    lang: str | os.PathLike[str] | None = None,
    *,
    keep_english: bool = False,
    lexicon: "Pairs | None" = None,
) -> str:
    """Give `text` in another script. All but its words stays as it is.

    `to` is a language such as "hi", or a transliterator's file, and then roman words are written
    in that language's script. Or `to` is "roman", and then the words of the language or file
    `lang` are written in roman letters. Without `lang`, the language is found from the text.

    With `keep_english`, English words stay in roman letters. `lexicon` is a file or a dict of
    spellings that must be used, such as {"zomato": "ज़ोमैटो"}.
    """
    import spacy_indic_hmm.model.transliteration as module  # Quicker than `from`, once loaded.

    return module.transliterate(text, to, lang, keep_english=keep_english, lexicon=lexicon)
