"""Which of our languages a text in native scripts is in."""

import re

from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.text.function_words import FUNCTION_WORDS

_BY_BLOCK = {0x600: "ur", 0x680: "ur", 0x900: "hi", 0x980: "bn", 0xA00: "pa", 0xA80: "gu"}
_BY_BLOCK |= {0xB00: "or", 0xB80: "ta", 0xC00: "te", 0xC80: "kn", 0xD00: "ml"}
_BLOCK = 0x80
_devanagari_words = re.compile("[\u0900-\u0963]+").findall
_has_marathi_ending = re.compile("ळ|ॲ|[ािीेूं](च्या|ंना|ंनी|साठी|मध्ये|तील|ण्यात)$").search
_HINDI, _MARATHI = (frozenset(FUNCTION_WORDS[language]) for language in ("hi", "mr"))


def languages_by_script(text: str) -> list[str]:
    """Give a language for each of our scripts in `text`. Function words tell Marathi from Hindi."""
    blocks = {ord(character) // _BLOCK * _BLOCK for character in set(text) if character.isalpha()}
    found = sorted({_BY_BLOCK[block] for block in blocks if block in _BY_BLOCK})
    return ["mr" if language == "hi" and _is_marathi(text) else language for language in found]


def _is_marathi(text: str) -> bool:
    return sum(map(_votes.__getitem__, text.split())) > 0


def _votes_for_marathi(piece: str) -> int:
    words = _devanagari_words(piece)
    return sum((x in _MARATHI or bool(_has_marathi_ending(x))) - (x in _HINDI) for x in words)


_votes = Memo(_votes_for_marathi)
