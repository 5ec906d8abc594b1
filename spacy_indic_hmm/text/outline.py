"""A text's outline: a string as long as the text, with one stand-in for each class of character.

Python's `re` knows no Unicode properties, and `regex` is slow to import and to compile. So Unicode
is asked about each character once, and small `re` patterns run over the outline. ASCII and
punctuation stand for themselves.
"""

import unicodedata
from functools import cache
from typing import TYPE_CHECKING

from spacy_indic_hmm.memo import Memo

if TYPE_CHECKING:
    import regex

# The stand-ins are Latin-1 letters, which `re` compiles fastest. They cannot be confused with real
# Latin-1 letters, because an outline replaces all of those with ACCENTED.
ACCENTED = "é"
"""Any Latin letter outside ASCII, or an accent on one."""
NATIVE = "ñ"
"""Any letter of another script."""
MARK = "ì"
JOINER = "ç"
"""The joiner, the non-joiner and emoji tags: they belong to the character before them."""
THIN_GAP = "þ"
INVISIBLE = "î"
"""Other format characters, such as direction marks and the byte order mark."""
SELECTOR = "ß"
KEYCAP = "ø"
PICTURE = "ö"
UNSEEN = JOINER + THIN_GAP + INVISIBLE + SELECTOR

_FIXED = {
    "\N{BENGALI CURRENCY NUMERATOR FOUR}": "।",
    "\N{HYPHEN}": "-",
    "\N{NON-BREAKING HYPHEN}": "-",
    "\N{ZERO WIDTH NON-JOINER}": JOINER,
    "\N{ZERO WIDTH JOINER}": JOINER,
    "\N{ZERO WIDTH SPACE}": THIN_GAP,
    "\N{COMBINING ENCLOSING KEYCAP}": KEYCAP,
}
_PLAIN_PUNCTUATION_END = "\N{PER MILLE SIGN}"
_MOST_REMEMBERED = 50_000


@cache
def unicode_pattern(pattern: str) -> "regex.Pattern[str]":
    """Compile a `pattern` that uses Unicode properties. `regex` is imported only when needed."""
    import regex

    return regex.compile(pattern)


def _is_picture(character: str, category: str) -> bool:
    if category == "Sc" or (character < _PLAIN_PUNCTUATION_END and category != "So"):
        return False  # Spares ordinary text the import of `regex`.
    picture = r"[\p{Extended_Pictographic}\p{Regional_Indicator}\p{Emoji_Modifier}]"
    return unicode_pattern(picture).match(character) is not None


def _stand_in(character: str) -> str:
    if character.isascii() or character in _FIXED:
        return _FIXED.get(character, character)
    category, name = unicodedata.category(character), unicodedata.name(character, "")
    if _is_picture(character, category):
        return PICTURE
    if name.startswith("VARIATION SELECTOR"):
        return SELECTOR
    if category == "Cf":
        return JOINER if "TAG" in name.split() else INVISIBLE
    if name.startswith(("LATIN", "COMBINING")) and category[0] in "LM":
        return ACCENTED
    return {"L": NATIVE, "M": MARK, "N": "0"}.get(category[0], character)


_stand_ins: Memo[int, str] = Memo(lambda code: _stand_in(chr(code)), _MOST_REMEMBERED)


def outline(text: str) -> str:
    """Replace each non-ASCII character of `text` by the stand-in for its class, if it has one."""
    return text if text.isascii() else text.translate(_stand_ins)


def clusters(pictures: str) -> list[str]:
    """Split `pictures`, a run of emoji, into what a reader sees as single emoji."""
    # At each flag, `\X` looks back over all earlier flags, which is slow. So a flag's two regional
    # indicators are matched before `\X` is tried.
    flag = r"\p{Regional_Indicator}{1,2}[\p{M}\p{Cf}]*"
    return unicode_pattern(rf"{flag}|\X").findall(pictures)
