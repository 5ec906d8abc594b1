"""Draw roman spellings of words as often as people use them."""

import re
import unicodedata
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import accumulate
from random import Random

from spacy_indic_hmm.spelling.orthographies import HINDI, Chances, Orthography
from spacy_indic_hmm.spelling.rules import shares, spellings
from spacy_indic_hmm.text.folding import fold
from spacy_indic_hmm.text.norms import norm

_LETTERS = 0x63
"""How many code points into a script's Unicode block its letters and signs reach."""
_CHAT_WEIGHT = 0.05
_ATTESTED_SHARE = 0.5
_PRIOR_COUNT = 3
_ROUNDS = 4
_MOST_GAIN = 3
"""EM may raise a spelling's probability only by this factor.

A spelling may be common in the text because it is another word, such as English "the".
"""
_SHORTEST_LISTED = 3
"""Shorter listed words are ignored, as the lists spell them like English words: दी as "the"."""
_LEAST_COUNT = 3
"""EM skips words that are rarer than this, since the text says too little about them."""


class Romanizer:
    """Draws roman spellings from rules and word lists, as often as real text has each spelling."""

    def __init__(
        self,
        attested: Iterable[tuple[str, str]],
        native: Counter[str],
        roman: Counter[str],
        rules: Orthography = HINDI,
    ) -> None:
        """Estimate the probability of each spelling by expectation maximisation (EM).

        `attested` pairs native words with roman spellings from word lists, and `rules` spell any
        word of the language. `native` and `roman` count the words of texts in the two scripts,
        which need not be parallel.
        """
        self._rules = rules
        self._run = re.compile(f"([{chr(rules.script)}-{chr(rules.script + _LETTERS)}]+)")
        self._attested: dict[str, Counter[str]] = defaultdict(Counter)
        for word, spelling in attested:
            if len(word) >= _SHORTEST_LISTED:
                self._attested[fold(word)][spelling] += 1
        self._prior, self._parts = cache(self._by_rule_and_list), cache(self._split)
        self.lemma = cache(self._usual)
        self._fitted: dict[str, Chances] = {}
        common = Counter({word: count for word, count in native.items() if count >= _LEAST_COUNT})
        for _ in range(_ROUNDS):
            self._fitted = self._refitted(common, roman)

    def chances(self, word: str) -> Chances:
        """Give the probability of each roman spelling of `word`, which is in the native script."""
        return self._fitted.get(word) or self._prior(word)

    def spell(self, token: str, random: Random) -> str:
        """Respell the native letters in `token`, drawing a spelling with `random`.

        Other characters are kept, though any stretch that is not ASCII is folded.
        """
        if token.isascii():
            return token
        drawn = [ways[bisect(limits, random.random())] for ways, limits in self._parts(token)]
        return "".join(drawn) or token

    def _usual(self, lemma: str) -> str:
        """Give the one roman spelling that stands for `lemma`: a common one that drops no vowel."""
        parts = self._stretches(lemma)
        return norm("".join(self._fullest(x) if self._run.match(x) else x for x in parts))

    def _fullest(self, word: str) -> str:
        """Give the likeliest of the spellings that have all the syllables which are spoken."""
        by_rule, listed = spellings(word, self._rules), self._attested.get(fold(word))
        if listed and by_rule.keys().isdisjoint(listed):  # A loan, spelt as English has it.
            return listed.most_common(1)[0][0]
        spoken = _syllables(max(by_rule, key=by_rule.__getitem__, default=word))
        chances = self.chances(word)
        return max(chances, key=lambda x: (_syllables(x) >= spoken, chances[x]), default=word)

    def _stretches(self, token: str) -> Iterable[str]:
        """Cut a token, without its joiners, into runs of the script's letters and of the rest."""
        return filter(None, self._run.split(re.sub("[\u200c\u200d]", "", token)))

    def _split(self, token: str) -> list[tuple[list[str], list[float]]]:
        """For each stretch of a token, give its spellings and their cumulative probabilities."""
        parts = []
        for part in self._stretches(token):
            plain = part if part.isascii() else fold(part).replace("।", ".")
            found = self.chances(part) if self._run.match(part) else {plain: 1}
            parts.append((list(found) or [""], list(accumulate(found.values()))[:-1]))
        return parts

    def _chat(self, word: str) -> Chances:
        return self._rules.chat.get(unicodedata.normalize("NFD", word), {})

    def _by_rule_and_list(self, word: str) -> Chances:
        found = defaultdict(float, spellings(word, self._rules))
        for spelling, share in shares(self._attested.get(fold(word), {}), _ATTESTED_SHARE).items():
            found[spelling] += share
        for spelling in self._chat(word):
            found[spelling] += _CHAT_WEIGHT
        return shares(found)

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
            found = shares({s: n + _PRIOR_COUNT * prior[s] for s, n in seen.items()})
            most = {s: 1 if s in self._chat(word) else _MOST_GAIN * prior[s] for s in found}
            fitted[word] = shares({s: min(share, most[s]) for s, share in found.items()})
        return fitted


def _syllables(spelling: str) -> int:
    """Count the syllables of a roman `spelling`. A glide adds none: bhayi is as long as bhai."""
    return len(re.findall("(?:[aeiou]|(?<=[aeiou])y(?=[ie]))+", spelling))
