"""Ways of writing one word in an Indian script that Unicode's normal forms keep apart."""

import re
import unicodedata

from spacy_indic_hmm.text.replacing import Replacer

_ZWJ = "\N{ZERO WIDTH JOINER}"
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff]")


def _table(text: str) -> dict[str, str]:
    """Map each variant to the first spelling of its group. Commas separate the groups."""
    groups = map(str.split, text.split(","))
    return {variant: usual for usual, *variants in groups for variant in variants}


# Before Unicode gave them codes of their own, Malayalam's chillus and Bengali's khanda ta were a
# consonant, a virama and a joiner. Without the joiner they are other letters.
_JOINED = {
    f"{half}{_ZWJ}": letter for half, letter in _table("ൺ ണ്, ൻ ന്, ർ ര്, ൽ ല്, ൾ ള്, ൿ ക്, ৎ ত্").items()
}
_TYPED = _table(
    # Vowels that are typed in pieces, and look the same.
    "आ अा, ओ अो अाे आे, औ अौ अाै आै, ऐ एे, ऑ अॉ अाॅ आॅ, ॲ अॅ ऍ एॅ, ो ाे, ौ ाै, ॉ ाॅ, ई र्इ,"
    "আ অা, ଆ ଅା, આ અા, એ અે, ઐ અૈ, ઓ અો અાે આે, ઔ અૌ અાૈ આૈ, ો ાે, ૌ ાૈ,"
    "ਆ ਅਾ, ਐ ਅੈ, ਔ ਅੌ, ਇ ੲਿ, ਈ ੲੀ, ਏ ੲੇ, ਉ ੳੁ, ਊ ੳੂ, ਓ ੳੋ, ਂ ੰ,"
    "ഈ ഇൗ, ഊ ഉൗ, ഐ എെ, ഓ ഒാ, ഔ ഒൗ, ൈ െെ, ൗ ൌ, ന്റ ൻ്റ ൻറ, ஸ்ரீ ஶ்ரீ"
)
# Arabic keyboards give Urdu's letters other codes. Short vowels and the tatweel are optional.
_ARABIC = _table("\u06cc \u064a \u0649, \u06a9 \u0643, \u06c1 \u0647, \u06c3 \u0629, \u06c2 \u06c0")
_ARABIC |= {"\u06cc\u0654": "\u0626", **dict.fromkeys(map(chr, [0x640, *range(0x64B, 0x653)]), "")}

# The Indic blocks are laid out alike, so one rule in Devanagari serves several scripts.
_DEVANAGARI, _BENGALI, _GUJARATI, _ODIA, _TELUGU, _KANNADA = (
    0x900,
    0x980,
    0xA80,
    0xB00,
    0xC00,
    0xC80,
)
# A nasal before a stop of its own class may be an anusvara. Loanwords have न् before others too.
_NASALS = {"ङ्": "कखगघ", "ञ्": "चछजझ", "ण्": "टठडढ", "न्": "कखगघचछजझटठडढतथदधशस", "म्": "पफबभ"}
_WITH_ANUSVARA = {
    **dict.fromkeys((_DEVANAGARI, _GUJARATI, _ODIA, _TELUGU, _KANNADA), _NASALS),
    _BENGALI: {"ङ्": "कखगघ"},
}


def _in_script(devanagari: str, script: int) -> str:
    return "".join(chr(ord(letter) - _DEVANAGARI + script) for letter in devanagari)


_NASAL_VARIANTS = {
    _in_script(nasal + stop, script): _in_script("ं" + stop, script)
    for script, nasals in _WITH_ANUSVARA.items()
    for nasal, stops in nasals.items()
    for stop in stops
}
VARIANTS = _TYPED | _ARABIC | _NASAL_VARIANTS
"""From a substring of a folded word to the usual spelling that replaces it."""

PAIRS = frozenset(variant[:2] for variant in VARIANTS if len(variant) > 1)
"""The first two characters of each variant that has more than one character."""

_URDU_LETTERS = str.maketrans({old: new for old, new in _ARABIC.items() if len(old) == 1})
_replacer = Replacer(VARIANTS)
_COLON = re.compile("(?<=[\u0900-\u0963\u0980-\u09e3\u0a80-\u0b63\u0c00-\u0d63]):")


def with_atomic_letters(word: str) -> str:
    """Give `word` with each chillu or khanda ta that is typed with a joiner as one character.

    Apply this before `fold`, which drops the joiners that mark these letters.
    """
    for spelling, letter in _JOINED.items() if _ZWJ in word else ():
        word = word.replace(spelling, letter)
    return word


def with_urdu_letters(word: str) -> str:
    """Give `word` with Urdu's letters for an Arabic keyboard's, and without short vowels."""
    return word.translate(_URDU_LETTERS) or word


def unify(folded: str) -> str:
    """Replace each of `VARIANTS` in the `folded` word by its usual spelling, the longest first.

    A colon that was typed for a visarga becomes a visarga.
    """
    unified = _replacer.replace(folded)
    return _COLON.sub(_visarga, unified) if ":" in unified else unified


def clean(word: str) -> str:
    """Give `word` in one standard encoding, not respelt: NFC, without invisible characters."""
    if word.isascii():
        return word
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", with_atomic_letters(word))) or word


def _visarga(colon: re.Match[str]) -> str:
    return _in_script("ः", ord(colon.string[colon.start() - 1]) // 0x80 * 0x80)
