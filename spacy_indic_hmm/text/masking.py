"""Placeholders for tokens that may identify a person, so that no model stores such a token."""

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
    """Replace a mention or an address by its kind, such as <email>, and a long number by zeros.

    `folded` is the token after `fold`, and `word_kind` is what `kind` gives for it. In a number of
    more than three characters, each digit becomes 0. Any other token is returned as it is.
    """
    if word_kind == "number" and len(folded) > _LONGEST_NUMBER:
        return folded.translate(_ZEROS)
    return _STAND_INS.get(word_kind or "", folded)


def is_identifier(word: str) -> bool:
    """Whether `word` may be someone's tax number, number plate, payment address or the like.

    Such a word has an @, or at least three digits. An amount with its unit or ending (500g, 1990s)
    does not count.
    """
    return "@" in word or bool(_THREE_DIGITS.match(word) and not _AMOUNT.fullmatch(word))


def stand_in(word: str) -> str | None:
    """Give the placeholder to store instead of `word`, or None if the word itself may be stored.

    This is for models that store their words as text. A placeholder is its own placeholder.
    """
    if word.isalpha():
        return None
    if word == _IDENTIFIER or word in _STAND_INS.values():
        return word
    folded, word_kind = fold(word), kind(word)
    if word_kind in _STAND_INS or (word_kind == "number" and len(folded) > _LONGEST_NUMBER):
        return mask(folded, word_kind)
    return _IDENTIFIER if word_kind in (None, "hashtag") and is_identifier(word) else None
