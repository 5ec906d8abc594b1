"""Which parts of a token are respelt, and the plain form in which they are looked up."""

import re
import unicodedata
from collections.abc import Iterable

from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.text import variants
from spacy_indic_hmm.text.kinds import is_markup, kind

LONGEST_WORD = 64
"""A longer run of letters is no word, and stays as it is."""

is_mark: Memo[str, bool] = Memo(lambda character: unicodedata.category(character).startswith("M"))

_INVISIBLE = "\u00ad\u200b-\u200d\u2060"
_invisible = re.compile(f"[{_INVISIBLE}]").sub
_ROMAN = "A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u024f\u1e00-\u1eff"
_ROMAN_RUN = re.compile(f"([{_ROMAN}](?:[{_INVISIBLE}'’]*+[{_ROMAN}\u0300-\u036f])*)")
_is_code = re.compile(r"[\d_*µ\u0370-\u052f]|..\.[a-z]{3,4}$").search
"""A model number, a user name, a censored word, a unit such as µm, or a file name."""
_is_drawn_out = re.compile(r"(.)\1\1").search
_repeats = re.compile(r"(.)\1{2,}").sub
_BLOCK = 0x80


def is_text(token: str) -> bool:
    """Whether `token` may hold words: it is no link, handle, hashtag, emoticon or markup."""
    return not (kind(token) or is_markup(token))


def split_roman(token: str) -> list[str]:
    """Cut `token` so that the items at odd places are its roman words. A code has none."""
    return _ROMAN_RUN.split(token) if is_text(token) and not _is_code(token) else [token]


def has_roman(text: str) -> bool:
    """Whether `text` has a roman letter."""
    return bool(_ROMAN_RUN.search(text))


def has_native(text: str) -> bool:
    """Whether `text` has a letter of another script than the roman."""
    return not text.isascii() and any(map(str.isalpha, _ROMAN_RUN.sub("", text)))


def plain_roman(word: str) -> str:
    """Give the roman `word` in lower case, without accents, apostrophes or invisible characters."""
    if word.isascii() and word.isalpha():
        return word.lower()
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", word.lower())))


def undrawn(word: str) -> list[str]:
    """Give the spellings that a drawn-out `word` may stand for: naaaam is nam or naam."""
    return [_repeats(r"\1", word), _repeats(r"\1\1", word)] if _is_drawn_out(word) else [word]


def plain_native(word: str) -> str:
    """Give the native `word` in NFC, without invisible characters."""
    return unicodedata.normalize("NFC", _invisible("", variants.with_atomic_letters(word)))


class NativeScript:
    """The letters and signs of the Unicode blocks that the `known` characters come from."""

    def __init__(self, known: Iterable[str]) -> None:
        blocks = sorted({ord(character) // _BLOCK * _BLOCK for character in known})
        codes = (chr(code) for start in blocks for code in range(start, start + _BLOCK))
        letters = "".join(x for x in codes if x.isalpha() or is_mark[x]) or "\U0010ffff"
        self._run = re.compile(f"([{letters}][{letters}{_INVISIBLE}]*)")

    def is_word(self, token: str) -> bool:
        """Whether all of `token` is one word in this script."""
        return len(token) <= LONGEST_WORD and bool(self._run.fullmatch(token))

    def split(self, token: str) -> list[str]:
        """Cut `token` so that the items at odd places are its words in this script."""
        return self._run.split(token) if is_text(token) else [token]
