"""Draw roman spellings from a bundled transliterator, for a language that has no rules."""

from functools import cache
from math import exp
from random import Random

from spacy_indic_hmm.model import transliteration
from spacy_indic_hmm.spelling.orthographies import Chances
from spacy_indic_hmm.spelling.rules import shares

_MOST_SPELLINGS = 4


class LearnedRomanizer:
    """Stands in for `Romanizer`, with the bundled transliterator of `language`."""

    def __init__(self, language: str) -> None:
        self._respeller = transliteration.opened({}, False, language).respeller
        self.chances = cache(self._chances)

    def _chances(self, token: str) -> Chances:
        found = self._respeller.romans(token.replace("।", "."), _MOST_SPELLINGS)
        return shares({spelling: exp(score - found[0][1]) for spelling, score in found})

    def spell(self, token: str, random: Random) -> str:
        """Respell the native letters in `token`, drawing a spelling with `random`."""
        if token.isascii():
            return token
        chances = self.chances(token)
        return random.choices(list(chances), list(chances.values()))[0]

    def lemma(self, lemma: str) -> str:
        """Give the one roman spelling that stands for `lemma`."""
        return next(iter(self.chances(lemma)))
