"""Folding: one form for all the ways to encode a word. Saved models rely on it: see `keys.py`."""

import unicodedata

from spacy_indic_hmm.memo import Memo

_CANDRABINDU, _ANUSVARA = "\N{DEVANAGARI SIGN CANDRABINDU}", "\N{DEVANAGARI SIGN ANUSVARA}"
_SAME = {
    _CANDRABINDU: _ANUSVARA,
    "|": "।",
    "\N{BENGALI CURRENCY NUMERATOR FOUR}": "।",
    **dict.fromkeys("\N{LEFT SINGLE QUOTATION MARK}\N{RIGHT SINGLE QUOTATION MARK}", "'"),
    **dict.fromkeys("“”", '"'),
}
_NUKTA_CLASS = 7
_LONGEST_COMPOSED = 500
"""Longer tokens stay decomposed: putting a run of accents in order takes quadratic time."""


def _fold_code_point(code: int) -> str:
    return "".join(map(_fold_character, unicodedata.normalize("NFD", chr(code))))


def _fold_character(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Nd":
        return str(unicodedata.decimal(character))
    invisible = category == "Cf" or unicodedata.name(character, "").startswith("VARIATION SEL")
    if invisible or unicodedata.combining(character) == _NUKTA_CLASS:
        return ""
    return _SAME.get(character) or character.lower()


_characters = Memo(_fold_code_point)


def fold(word: str) -> str:
    """Give `word` in lower-case NFC, with ASCII digits, and without nuktas or joiners.

    A candrabindu becomes an anusvara, curly quotes become straight, and | becomes a danda.
    """
    if word.isascii() and "|" not in word:
        return word.lower()
    folded = word.translate(_characters) or word
    return unicodedata.normalize("NFC", folded) if len(folded) <= _LONGEST_COMPOSED else folded
