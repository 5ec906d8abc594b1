"""Match proper names and loanwords across the Latin and Indic scripts, mainly by consonants."""

import re
import unicodedata
from difflib import SequenceMatcher
from functools import lru_cache
from string import ascii_lowercase

# Both words first become rough sounds: English by these rules, Indic letters by Unicode name.
_ENGLISH = [
    (re.compile(spelling), sound)
    for spelling, sound in [
        ("[ts]i(?=on|a[ln])", "s"),
        ("t(?=ur[ea])|t?ch", "C"),
        ("c(?=[eiy])", "s"),
        ("(?<=[aeiou])gh|^k(?=n)|(?<=[aeo])w(?![aeiou])", ""),
        ("g(?=[eiy])", "j"),
        ("c", "k"),
        ("x", "ks"),
    ]
]
_LETTER = re.compile(r"\w+ (?:LETTER|(VOWEL SIGN)) (?:\w+ )*(\w+)")
_CLASSES = str.maketrans("qwzCmf", "kvjcnp", "hy")
_VOWELS = str.maketrans("eou", "iuu")
_NO_VOWELS = str.maketrans("", "", "aeiou")
_REPEATS = re.compile(r"(.)(?=\1)")
_ALPHABET = "e bi si di i ef ji ec ai je ke el em en o pi ku ar es ti u vi dablu eks vai jed"
_LETTER_NAMES = dict(zip(ascii_lowercase, _ALPHABET.split(), strict=True))
_LONGEST = 30


def likeness(english: str, translated: str) -> float:
    """Say from 0 to 1 how alike an `english` word and a `translated` word in an Indic script sound.

    `english` must keep its case, because a word in capitals is also read letter by letter.
    """
    if max(len(english), len(translated)) > _LONGEST:
        return 0
    theirs = _indic_sounds(translated)
    return max(_compare(ours, theirs) for ours in _english_sounds(english))


def _compare(a: tuple[str, str], b: tuple[str, str]) -> float:
    (a_sounds, a_consonants), (b_sounds, b_consonants) = a, b
    if not a_consonants or a_consonants[:1] != b_consonants[:1]:
        return 0
    consonants = SequenceMatcher(None, a_consonants, b_consonants).ratio()
    sounds = SequenceMatcher(None, a_sounds, b_sounds).ratio()
    # One or two consonants can easily match by chance, so in short words vowels count for more.
    share = 1 / min(len(a_consonants), len(b_consonants))
    return (1 - share) * consonants + share * sounds


@lru_cache(maxsize=20_000)
def _english_sounds(word: str) -> list[tuple[str, str]]:
    letters = re.sub("[^a-z]", "", unicodedata.normalize("NFD", word.lower()))
    spoken = re.sub("(?<=..[^aeiou])e$", "", letters.replace("ce", "se").replace("ge", "je"))
    for spelling, sound in _ENGLISH:
        spoken = spelling.sub(sound, spoken)
    readings = [spoken, letters.replace("ch", "k").replace("c", "k")]
    if word.isupper():
        readings.append("".join(_LETTER_NAMES[letter] for letter in letters))
    return [_coarse(reading) for reading in dict.fromkeys(readings)]


@lru_cache(maxsize=20_000)
def _indic_sounds(word: str) -> tuple[str, str]:
    spoken = ""
    for character in word:
        name = unicodedata.name(character, "")
        if name.endswith(("ANUSVARA", "TIPPI", "BINDI")):
            spoken += "n"
        elif name.endswith("VIRAMA"):
            spoken = spoken.removesuffix("a")
        elif letter := _LETTER.fullmatch(name):
            spoken = (spoken.removesuffix("a") if letter[1] else spoken) + letter[2].lower()
    return _coarse(re.sub("(?<=[^a])a$", "", spoken))


def _coarse(spoken: str) -> tuple[str, str]:
    sounds = _REPEATS.sub("", spoken.translate(_CLASSES).translate(_VOWELS))
    return sounds, _REPEATS.sub("", sounds.translate(_NO_VOWELS))
