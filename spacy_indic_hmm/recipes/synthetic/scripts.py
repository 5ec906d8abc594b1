"""Write a Devanagari word as another Indian language would."""

import re
from functools import lru_cache

from spacy_indic_hmm.model import bundled, transliteration

_is_devanagari = re.compile("[\u0900-\u0963]+").fullmatch
IN_DEVANAGARI = ("hi", "mr")


@lru_cache(200_000)
def transliterated(word: str, language: str) -> str:
    """Write a Devanagari `word` in the script of `language`, by way of its roman spelling.

    That finds the language's own spelling of a name, which copying its letters does not. A word of
    another script, or for a language that has no transliterator, stays as it is.
    """
    is_able = language.partition("_")[0] not in IN_DEVANAGARI and bundled.transliterator_for(
        language
    )
    if not (is_able and _is_devanagari(word)):
        return word
    roman = transliteration.transliterate(word, transliteration.ROMAN, "hi")
    return transliteration.transliterate(roman, language)
