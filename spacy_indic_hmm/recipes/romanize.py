"""The ways in which people spell a Hindi word in roman letters, each with its probability."""

import re
import unicodedata
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import accumulate
from random import Random

from spacy_indic_hmm.text.folding import fold

Chances = dict[str, float]


def _table(text: str) -> dict[str, Chances]:
    """Read "key spelling:weight ...", with commas between keys. A dash is no letter at all."""
    rows = (row.split() for row in unicodedata.normalize("NFD", text).split(","))
    return {
        key: {s.partition(":")[0].strip("-"): float(s.partition(":")[2] or 1) for s in spellings}
        for key, *spellings in rows
    }


_CONSONANTS = _table("""
    क k, ख kh, ग g, घ gh g:.05, ङ n, च ch, छ ch chh:.6, ज j z:.08, झ jh j:.2, ञ n, ट t, ठ th,
    ड d, ढ dh d:.15, ण n, त t, थ th, द d, ध dh d:.05, न n, प p, फ f ph:.7, ब b, भ bh b:.05, म m,
    य y, र r, ल l, ळ l, व v w:.9, श sh s:.1, ष sh s:.1, स s, ह h, क़ k q:.3, ख़ kh, ग़ g gh:.1,
    ज़ z j:.7, ड़ d r:.2, ढ़ dh d:.4 rh:.1, फ़ f, ज्ञ gy, च्छ cch ch:.8 chh:.4 chch:.1, च्च cch ch:.7
""")
_VOWELS = _table("""
    a a -:.14, ah a e:.5 -:.15, ा a aa:.55, ि i -:.01 e:.02, ी i ee:.7, ु u -:.04 o:.03,
    ू u oo:.7, ृ ri, े e -:.03, ै ai e:.2 ae:.03, ो o, ौ au o:.5 ou:.1, ॉ o, ॅ e, ् -
""")
_FINAL_VOWELS = _VOWELS | _table("""
    a a, ा a aa:.03, ी i ee:.04, ू u oo:.2, े e ey:.01,
    ै ai e:.1 ae:.01 ei:.01, ें e ein:.5 en:.3 ei:.05 ai:.03, ों o on:.7, ीं i in:.5,
    ैं ain ai:.8 e:.1, ूं u un:.5 oon:.4 oo:.1, ां a an:.7 aan:.2 aa:.1
""")
_SIGN_OF = dict(zip("अआइईउऊऋएऐओऔऑ", "aािीुूृेैोौॉ", strict=True))
_SILENT, _NASAL = "्", "ं"
_SYLLABLE = re.compile(f"(?:(ज्ञ|च्छ|च्च|[क-ह]़?)([ा-्]?)|([{''.join(_SIGN_OF)}]))([ँं]?)(ः?)")
_DEVANAGARI_RUN = re.compile("([\u0900-\u0963]+)")

# Spellings that no rule gives. Without them, EM would credit "pe" to पी, and "main" to मैं alone.
_CHAT = _table("""
    भी b v bi, नहीं ni nai nh nhi, की k, कि k ke, का k, यह ye yeh y, वह wo vo woh, वे wo vo,
    तो toh tho, बहुत bohot bhot bahot bht, क्यों kyu kyun q, और or aur, रहा ra, रही ri, हो h,
    क्योंकि kyuki kyunki, चाहिए chaiye, लिए lie, हम hum, हमें hume, हमारे humare, हमने humne,
    पर pe p per, में main m mn may, मैं me m mein, है h hy ha hay, हैं h hn, ही he, के k kay,
    से s say, ने n, आप app, जी g, कर ker, इस iss, उस uss, सब sub, बस bus, सच such, पास pass,
    किया kia, दिया dia, लिया lia, क्या kia, अरे arey arre, मैंने mene, कैसे kese, ऐसे ese, हूं hu, हूँ hu
""")
_CHAT_WEIGHT = 0.05
_MOST_SPELLINGS = 16
_ATTESTED_SHARE = 0.5
_PRIOR_COUNT = 3
_ROUNDS = 4
_MOST_GAIN = 3
"""A spelling may be common as another word, such as English "the", so EM may only triple it."""
_SHORTEST_LISTED = 3
"""The lists spell shorter words as the English that they might stand for: दी as "the"."""
_LEAST_COUNT = 3
"""Text says too little about rarer words."""


def spellings(word: str) -> Chances:
    """Spell a run of Devanagari letters by rule, the likeliest way first."""
    found = {"": 1.0}
    for sound in _sounds(word):
        longer: Chances = defaultdict(float)
        for start, chance in found.items():
            for letters, weight in sound.items():
                longer[start + letters] += chance * weight
        found = dict(sorted(longer.items(), key=lambda item: -item[1])[:_MOST_SPELLINGS])
    found.pop("", None)
    return _shares(found)


def _sounds(word: str) -> list[Chances]:
    syllables = _SYLLABLE.findall(unicodedata.normalize("NFD", word))
    onsets = [onset for onset, *_ in syllables]
    nasals = [bool(nasal) for *_, nasal, _ in syllables]
    vowels = [_SIGN_OF.get(letter) or sign or "a" for _, sign, letter, *_ in syllables]
    _delete_schwas(onsets, vowels, nasals)
    sounds = []
    for place, (onset, vowel, nasal) in enumerate(zip(onsets, vowels, nasals, strict=True)):
        following = onsets[place + 1] if place + 1 < len(onsets) else None
        if onset:
            sounds.append(_CONSONANTS.get(onset) or _CONSONANTS.get(onset[0], {"": 1}))
        elif place and vowel in "ेी":
            sounds.append({"y": 1, "": 0.7})
        sounds += _vowel_sounds(onset, vowel, nasal, following)
    return sounds


def _vowel_sounds(onset: str, vowel: str, nasal: bool, following: str | None) -> list[Chances]:
    if following is None and nasal and vowel + _NASAL in _FINAL_VOWELS:
        return [_FINAL_VOWELS[vowel + _NASAL]]
    table = _FINAL_VOWELS if following is None else _VOWELS
    sound = table.get("ah" if (vowel, following) == ("a", "ह") else vowel, {"": 1})
    if not onset or following == "":  # Nobody leaves out a vowel that is alone, or before one.
        sound = {letters: weight for letters, weight in sound.items() if letters}
    labial = following in ("प", "ब", "भ")
    return [sound, {"m": 1, "n": 0.3} if labial else {"n": 1, "": 0.08}] if nasal else [sound]


def _delete_schwas(onsets: list[str], vowels: list[str], nasals: list[bool]) -> None:
    """Silence the inherent vowel at the end, and then leftwards between two sounded syllables.

    This is Ohala's rule (Aspects of Hindi Phonology, 1983): kamal and kamla, samajh and samjha.
    """
    last = len(vowels) - 1
    for place in range(last, 0, -1):
        if vowels[place] != "a" or nasals[place] or not onsets[place]:
            continue
        after_vowel = vowels[place - 1] != _SILENT
        if place == last:
            silent = after_vowel or onsets[place] not in ("य", "र", "व")
        else:
            silent = after_vowel and bool(onsets[place + 1]) and vowels[place + 1] != _SILENT
        if silent:
            vowels[place] = _SILENT


def _shares(weights: Mapping[str, float], total: float = 1.0) -> Chances:
    scale = total / (sum(weights.values()) or 1)
    return {spelling: weight * scale for spelling, weight in weights.items()}


class Romanizer:
    """Draws spellings from the rules and from word lists, as often as real text has them."""

    def __init__(
        self, attested: Iterable[tuple[str, str]], native: Counter[str], roman: Counter[str]
    ) -> None:
        """`native` and `roman` count the words of unrelated texts in the two scripts."""
        self._attested: dict[str, Counter[str]] = defaultdict(Counter)
        for word, spelling in attested:
            if len(word) >= _SHORTEST_LISTED:
                self._attested[fold(word)][spelling] += 1
        self._prior, self._parts = cache(self._by_rule_and_list), cache(self._split)
        self._fitted: dict[str, Chances] = {}
        common = Counter({word: count for word, count in native.items() if count >= _LEAST_COUNT})
        for _ in range(_ROUNDS):
            self._fitted = self._refitted(common, roman)

    def chances(self, word: str) -> Chances:
        return self._fitted.get(word) or self._prior(word)

    def spell(self, token: str, random: Random) -> str:
        """Respell the Devanagari in a token, and keep the rest."""
        if token.isascii():
            return token
        drawn = [ways[bisect(limits, random.random())] for ways, limits in self._parts(token)]
        return "".join(drawn) or token

    def _split(self, token: str) -> list[tuple[list[str], list[float]]]:
        """For each stretch of a token, its spellings and the chances at which the next begins."""
        parts = []
        for part in filter(None, _DEVANAGARI_RUN.split(re.sub("[\u200c\u200d]", "", token))):
            plain = part if part.isascii() else fold(part).replace("।", ".")
            found = self.chances(part) if _DEVANAGARI_RUN.match(part) else {plain: 1}
            parts.append((list(found) or [""], list(accumulate(found.values()))[:-1]))
        return parts

    def _by_rule_and_list(self, word: str) -> Chances:
        found = defaultdict(float, spellings(word))
        for spelling, share in _shares(self._attested.get(fold(word), {}), _ATTESTED_SHARE).items():
            found[spelling] += share
        for spelling in _CHAT.get(word, ()):
            found[spelling] += _CHAT_WEIGHT
        return _shares(found)

    def _refitted(self, native: Counter[str], roman: Counter[str]) -> dict[str, Chances]:
        """One round of EM: share each spelling's count among the words that may have it."""
        expected: Chances = defaultdict(float)
        for word, count in native.items():
            for spelling, chance in self.chances(word).items():
                expected[spelling] += count * chance
        fitted = {}
        for word, count in native.items():
            prior = self._prior(word)
            seen = {
                spelling: roman[spelling] * count * chance / expected[spelling]
                for spelling, chance in self.chances(word).items()
            }
            shares = _shares({s: n + _PRIOR_COUNT * prior[s] for s, n in seen.items()})
            most = {s: 1 if s in _CHAT.get(word, ()) else _MOST_GAIN * prior[s] for s in shares}
            fitted[word] = _shares({s: min(share, most[s]) for s, share in shares.items()})
        return fitted
