"""A readable spelling for each word, and whether it is a stop word."""

import re
from functools import cache

from spacy_indic_hmm.text import hindi_words
from spacy_indic_hmm.text.function_words import FUNCTION_WORDS
from spacy_indic_hmm.text.keys import LATEST

_ROMAN = [*hindi_words.ROMAN_FUNCTION_WORDS, *hindi_words.ROMAN_CONTENT_WORDS, "please", "thanks"]
_BY_KEY = {LATEST.respell(word): word for word in reversed(_ROMAN)}
_AS_THEY_ARE = frozenset([*_ROMAN, *hindi_words.ENGLISH_LOOKALIKES])
_drawn_out = re.compile(r"([a-z])\1{2,}").sub


def norm(word: str) -> str:
    """Give `word` folded, with drawn-out letters shortened (sooo to so).

    A frequent roman Hindi word also gets its usual spelling.
    """
    folded = LATEST.fold(word)
    if not (folded.isascii() and folded.isalpha()):
        return folded
    is_meant = len(set(folded)) == 1 or not folded.strip("ivxl")  # As in www and viii.
    short = folded if is_meant else _drawn_out(_shortened, folded)
    return short if short in _AS_THEY_ARE else _BY_KEY.get(LATEST.respell(folded), short)


def _shortened(run: re.Match[str]) -> str:
    """Shorten a run of one letter: to two if that letter is often doubled there, else to one."""
    letter, is_last = run[1], run.end() == len(run.string)
    return letter * (2 if (letter in "lsf" if is_last else letter in "eolpt") else 1)


def is_stop_word(language: str, word: str) -> bool:
    """Whether `word` is a function word of `language`, which is a key of `FUNCTION_WORDS`.

    Hindi's are also recognised in roman letters.
    """
    return (norm if language == "hi" else LATEST.fold)(word) in _stop_words(language)


@cache
def _stop_words(language: str) -> frozenset[str]:
    roman = [*hindi_words.ROMAN_FUNCTION_WORDS, "k"] if language == "hi" else []
    return frozenset([*map(LATEST.fold, FUNCTION_WORDS[language]), *roman])
