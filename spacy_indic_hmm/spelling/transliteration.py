"""Write a Devanagari word as another Indian language would."""

import re
import unicodedata

from spacy_indic_hmm.spelling.orthographies import DEVANAGARI

_WORD = re.compile("[\u0900-\u0963]+")
_ENGLISH_VOWELS = [("ऑ", "आ"), ("ॉ", "ा"), ("ॅ", "े"), ("ँ", "ं"), ("़", "")]
_LONG_ENDINGS = [("ी$", "ि"), ("ू$", "ु")]
# Hindi drops the vowel after a last consonant. Dravidian scripts must show that it is gone.
_CLOSED_ENDING = ("(?<=[ािीुूेो][रलनशषतमप])$", "्")
_EASTERN = [*_ENGLISH_VOWELS, ("व", "ब"), ("ं(?=[तथदध])", "न्"), ("ं(?=[पफबभ])", "म्")]
# Gurmukhi marks a double consonant with an addak, and writes few other clusters.
_ADDAK = chr(DEVANAGARI + 0x71)
_GURMUKHI = [
    *_ENGLISH_VOWELS,
    *[("ज्ञ", "गि"), ("[शष]", "स़"), ("ृ", "्रि"), ("ऋ", "रि"), ("ळ", "ल"), ("ः", "")],
    *[(r"(.)्\1", rf"{_ADDAK}\1"), ("्या", "िआ"), ("्य", "ि"), ("्(?![रह])", "")],
]
_SCRIPTS = {
    "bn": (0x980, [*_EASTERN, ("ळ", "ल"), ("(?<=[^्])य", "य़")]),
    "pa": (0xA00, _GURMUKHI),
    "gu": (0xA80, [("़", "")]),
    "or": (0xB00, [*_EASTERN, ("(?<=.)य", "\N{DEVANAGARI LETTER YYA}")]),
    "te": (0xC00, [*_ENGLISH_VOWELS, *_LONG_ENDINGS]),
    "kn": (0xC80, [*_ENGLISH_VOWELS, *_LONG_ENDINGS]),
    "ml": (0xD00, [*_ENGLISH_VOWELS, *_LONG_ENDINGS, ("ा$", "")]),
}
"""By language: where its script's Unicode block starts, and the changes that its spelling makes."""
_DRAVIDIAN = ("kn", "ml", "te")


def transliterated(word: str, language: str, *, is_name: bool) -> str:
    """Write a Devanagari `word` in the script of `language`, a language code.

    If `is_name`, a Dravidian script also shows that the last consonant has no vowel. A word of
    another script, or for a language that has no rules here, stays as it is.
    """
    if language not in _SCRIPTS or not _WORD.fullmatch(word):
        return word
    start, changes = _SCRIPTS[language]
    word = unicodedata.normalize("NFD", word)
    for old, new in [*changes, _CLOSED_ENDING] if is_name and language in _DRAVIDIAN else changes:
        word = re.sub(old, new, word)
    return "".join(chr(ord(letter) - DEVANAGARI + start) for letter in word)
