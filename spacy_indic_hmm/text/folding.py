"""The look-up form of a word: one for all the ways of encoding and typing it."""

import unicodedata

VERSION = 1
"""Raise this when `fold` changes: trained weights depend on it."""

_CANDRABINDU, _ANUSVARA = "\N{DEVANAGARI SIGN CANDRABINDU}", "\N{DEVANAGARI SIGN ANUSVARA}"
_SAME = {
    _CANDRABINDU: _ANUSVARA,
    "|": "।",
    "\N{BENGALI CURRENCY NUMERATOR FOUR}": "।",
    **dict.fromkeys("\N{LEFT SINGLE QUOTATION MARK}\N{RIGHT SINGLE QUOTATION MARK}", "'"),
    **dict.fromkeys("“”", '"'),
}
_NUKTA_CLASS = 7
_MOST_REMEMBERED = 50_000


class _Characters(dict[int, str]):
    """A `str.translate` table that asks Unicode about each character once."""

    def __missing__(self, code: int) -> str:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        folded = self[code] = "".join(map(_fold_character, unicodedata.normalize("NFD", chr(code))))
        return folded


def _fold_character(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Nd":
        return str(unicodedata.decimal(character))
    invisible = category == "Cf" or unicodedata.name(character, "").startswith("VARIATION SEL")
    if invisible or unicodedata.combining(character) == _NUKTA_CLASS:
        return ""
    return _SAME.get(character) or character.lower()


_characters = _Characters()


def fold(word: str) -> str:
    """Give lower-case NFC with ASCII digits, and without nuktas, joiners or candrabindus."""
    return unicodedata.normalize("NFC", word.translate(_characters)) or word
