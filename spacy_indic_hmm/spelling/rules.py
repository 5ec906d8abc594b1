"""The roman spellings that rules give a word, each with its probability.

Recipes imitate chat with these, since they match real chat better than the transliterator does.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from spacy_indic_hmm.spelling.orthographies import DEVANAGARI, HINDI, Chances, Orthography

_SIGN_OF = dict(zip("अआइईउऊऋऎएऐऒओऔऑ", "aािीुूृॆेैॊोौॉ", strict=True))
_SILENT, _NASAL = "्", "ं"
_KHANDA_TA = "ৎ", "ত্"
_MOST_SPELLINGS = 16


@dataclass
class _Syllable:
    onset: str
    vowel: str
    is_nasal: bool


def spellings(word: str, rules: Orthography = HINDI) -> Chances:
    """Give the roman spellings of `word` with their probabilities, the likeliest first.

    `rules` are the language's orthography, and `word` must be a run of letters of its script.
    """
    found = {"": 1.0}
    for sound in _sounds(_syllables(word, rules), rules):
        longer: Chances = defaultdict(float)
        for start, chance in found.items():
            for letters, weight in sound.items():
                longer[start + letters] += chance * weight
        found = dict(sorted(longer.items(), key=lambda item: -item[1])[:_MOST_SPELLINGS])
    found.pop("", None)
    return shares(found)


def shares(weights: Mapping[str, float], total: float = 1.0) -> Chances:
    """Scale the `weights` of spellings so that they sum to `total`."""
    scale = total / (sum(weights.values()) or 1)
    return {spelling: weight * scale for spelling, weight in weights.items()}


def _syllables(word: str, rules: Orthography) -> list[_Syllable]:
    letters = unicodedata.normalize("NFC", word).replace(*_KHANDA_TA)
    if rules.script != DEVANAGARI:  # Only Hindi and Marathi spell a candrabindu out.
        letters = "".join(chr(DEVANAGARI + ord(x) % 0x80) for x in letters).replace("ँ", "")
    clusters = "".join(f"{key}|" for key in rules.consonants if _SILENT in key[1:])
    pattern = f"(?:({clusters}[क-ह]़?)([ा-्]?)|([{''.join(_SIGN_OF)}]))([ँं]?)"
    return [
        _Syllable(onset, _SIGN_OF.get(letter) or sign or "a", bool(nasal))
        for onset, sign, letter, nasal in re.findall(pattern, unicodedata.normalize("NFD", letters))
    ]


def _sounds(syllables: list[_Syllable], rules: Orthography) -> list[Chances]:
    written = [syllable.vowel for syllable in syllables]
    if rules.drops_schwas:
        _delete_schwas(syllables, rules)
    sounds: list[Chances] = []
    for place, syllable in enumerate(syllables):
        following = syllables[place + 1].onset if place + 1 < len(syllables) else None
        if onset := syllable.onset:
            in_cluster = _SILENT + onset if place and written[place - 1] == _SILENT else onset
            known = map(rules.consonants.get, (in_cluster, onset, onset[0]))
            sounds.append(next(filter(None, known), {"": 1}))
        elif place and syllable.vowel in "ेी":
            sounds.append({"y": 1, "": 0.7})
        if following is None and syllable.vowel != written[place] and onset in rules.sounded_after:
            sounds.append(rules.final_vowels["a"] | {"": 0.7})
        else:
            sounds += _vowel_sounds(syllable, following, rules)
    return sounds


def _vowel_sounds(syllable: _Syllable, following: str | None, rules: Orthography) -> list[Chances]:
    vowel, finals = syllable.vowel, rules.final_vowels if following is None else {}
    if syllable.is_nasal and vowel + _NASAL in finals:
        return [finals[vowel + _NASAL]]
    before_h = rules.vowels.get("ah") if (vowel, following) == ("a", "ह") else None
    sound = finals.get(vowel) or before_h or rules.vowels.get(vowel, {"": 1})
    if not syllable.onset or following == "":  # Nobody leaves out a lone vowel, or one before it.
        sound = {letters: weight for letters, weight in sound.items() if letters}
    nasal = {"m": 1, "n": 0.3} if following in ("प", "ब", "भ") else rules.nasal
    return [sound, nasal] if syllable.is_nasal else [sound]


def _delete_schwas(syllables: list[_Syllable], rules: Orthography) -> None:
    """Silence the inherent vowel at the end, and then leftwards between two sounded syllables.

    This is Ohala's rule (Aspects of Hindi Phonology, 1983): kamal and kamla, samajh and samjha.
    """
    for place in range(len(syllables) - 1, 0, -1):
        this = syllables[place]
        if this.vowel != "a" or this.is_nasal or not this.onset:
            continue
        after_vowel = syllables[place - 1].vowel != _SILENT
        if this is syllables[-1]:
            is_cluster = not after_vowel or _SILENT in this.onset
            is_silent = not is_cluster or this.onset[-1] not in rules.sounded_in_clusters
        else:
            after = syllables[place + 1]
            is_silent = after_vowel and bool(after.onset) and after.vowel != _SILENT
        if is_silent:
            this.vowel = _SILENT
