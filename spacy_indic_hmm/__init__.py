"""Tags, lemmas, chunks, entities, trees and word languages for Indian and code-mixed text."""

import os
from collections.abc import Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from spacy_indic_hmm.detection.result import Detection
from spacy_indic_hmm.errors import IndicHmmError, IndicHmmWarning

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.vocab import Vocab

    from spacy_indic_hmm.detection.detector import LanguageDetector
    from spacy_indic_hmm.spelling.pair_files import Pairs

__all__ = [
    "Detection",
    "IndicHmmError",
    "IndicHmmWarning",
    "detect_language",
    "load",
    "transliterate",
]
__version__ = "0.10.0"


def load(
    name: str | os.PathLike[str] = "auto",
    *,
    exclude: str | Iterable[str] = (),
    disable: str | Iterable[str] = (),
    enable: str | Iterable[str] = (),
    vocab: "Vocab | bool" = True,
    config: Mapping[str, Any] | None = None,
    **options: Any,
) -> "Language":
    """Give a spaCy pipeline: this package's tokenizer, and components that run a model.

    `name` is a bundled model or a file, or "auto" to have a model chosen for each text. With
    "auto", the option `languages` narrows the choice, and `commercial` keeps to the models that
    allow commercial use.

    `exclude`, `disable`, `enable`, `vocab` and `config` work as in `spacy.load`. The first three
    take this package's component names ("hmm_tagger") or spaCy's ("tagger"). Each of the other
    `options`, such as `beam` or `lexicon`, goes to the components that have that option.
    """
    from spacy_indic_hmm.pipeline.assembly import assemble  # spaCy takes seconds to import.

    return assemble(name, exclude, disable, enable, options, vocab, config)


def detect_language(text: str, languages: str | Iterable[str] | None = None) -> Detection:
    """Give the language of `text`, its script, and the probability that the language is right.

    `languages` are those that the text may be in. Text that is plainly in another gets "und".
    """
    return _detector().detect(text, languages)


@cache
def _detector() -> "LanguageDetector":
    from spacy_indic_hmm.detection.detector import LanguageDetector  # It imports NumPy.

    return LanguageDetector.load()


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
