"""Stand-ins for the tokens that may identify a person, so that no model holds a trace of one."""

import re

from spacy_indic_hmm.text.folding import fold
from spacy_indic_hmm.text.kinds import kind

_STAND_INS = {name: f"<{name}>" for name in ("mention", "email", "url")}
_LONGEST_NUMBER = 3
_ZEROS = str.maketrans("123456789", "000000000")
_MANY_DIGITS = re.compile(r"\d{5}")


def mask(folded: str, word_kind: str | None) -> str:
    """Give a handle or an address as its kind, and a longer number as its pattern of digits."""
    if word_kind == "number" and len(folded) > _LONGEST_NUMBER:
        return folded.translate(_ZEROS)
    return _STAND_INS.get(word_kind or "", folded)


def stand_in(word: str) -> str | None:
    """Give what a model that stores its words as text keeps of this one, if not the word itself.

    That also covers a number glued to a word. A stand-in stands for itself.
    """
    if word.isalpha():
        return None
    folded, word_kind = fold(word), kind(word)
    if word_kind in _STAND_INS or (word_kind == "number" and len(folded) > _LONGEST_NUMBER):
        return mask(folded, word_kind)
    is_hidden = _MANY_DIGITS.search(folded) or word in _STAND_INS.values()
    return folded.translate(_ZEROS) if is_hidden else None
