"""Stand-ins for the tokens that may identify a person, so that no model holds a trace of one."""

import re

from spacy_indic_hmm.text.folding import fold
from spacy_indic_hmm.text.kinds import kind

_STAND_INS = {name: f"<{name}>" for name in ("mention", "email", "url")}
_LONGEST_NUMBER = 3
_ZEROS = str.maketrans("123456789", "000000000")
_IDENTIFIER = "<id>"
_THREE_DIGITS = re.compile(r"(?:\D*+\d){3}")
_AMOUNT = re.compile(r"\d{1,4}\D+")


def mask(folded: str, word_kind: str | None) -> str:
    """Give a handle or an address as its kind, and a longer number as its pattern of digits."""
    if word_kind == "number" and len(folded) > _LONGEST_NUMBER:
        return folded.translate(_ZEROS)
    return _STAND_INS.get(word_kind or "", folded)


def is_identifier(word: str) -> bool:
    """Whether a word may be someone's tax number, number plate, payment address or the like.

    Such a word has an @, or three digits. An amount with its unit or ending (500g, 1990s) is none.
    """
    return "@" in word or bool(_THREE_DIGITS.match(word) and not _AMOUNT.fullmatch(word))


def stand_in(word: str) -> str | None:
    """Give what a model that stores its words as text keeps of this one, if not the word itself.

    A stand-in stands for itself.
    """
    if word.isalpha():
        return None
    if word == _IDENTIFIER or word in _STAND_INS.values():
        return word
    folded, word_kind = fold(word), kind(word)
    if word_kind in _STAND_INS or (word_kind == "number" and len(folded) > _LONGEST_NUMBER):
        return mask(folded, word_kind)
    return _IDENTIFIER if word_kind in (None, "hashtag") and is_identifier(word) else None
