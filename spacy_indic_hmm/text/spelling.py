"""One key for the many roman spellings of a word. A key is neither a word nor a lemma."""

import re

from spacy_indic_hmm.text.folding import fold

VERSION = 1
"""Raise this when `normalize` or `skeleton` changes: trained weights depend on them."""

_repeats = re.compile(r"(.)(?=\1)").sub
_VOWELS = str.maketrans("", "", "aeiouyh")


def normalize(word: str) -> str:
    """Give the key under which a word is looked up and counted."""
    word = fold(word)
    if not (word.isascii() and word.isalpha()):
        return word
    return _repeats("", word.replace("ee", "i").replace("oo", "u").replace("w", "v"))


def skeleton(folded: str) -> str:
    """Give the first letter and the consonants of a folded roman word; other words as they are."""
    if not (folded.isascii() and folded.isalpha()):
        return folded
    return _repeats("", folded[0] + folded[1:].translate(_VOWELS))
