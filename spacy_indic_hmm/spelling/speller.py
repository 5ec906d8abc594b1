"""Respell single words, from roman letters into a native script and back."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import exp
from unicodedata import normalize

import numpy as np

from spacy_indic_hmm.spelling.letters import LONGEST_WORD, NativeScript, undrawn
from spacy_indic_hmm.spelling.packing import Numbers
from spacy_indic_hmm.spelling.pair_decoder import PairDecoder
from spacy_indic_hmm.spelling.pair_model import PairModel
from spacy_indic_hmm.spelling.vocabulary import KnownWords
from spacy_indic_hmm.text.variants import unify

Scored = list[tuple[str, float]]
"""Spellings with their scores, best first. A score is on the scale of a log probability."""

_BEAM = 12
# The weights of a native spelling's score, beside the pair model's log probability. They were
# fitted by logistic regression, on development sets of words and of running text in five languages.
_KNOWN, _BY_FREQUENCY, _BY_KNOWN_LENGTH = 6.2, 0.85, 0.25
_COMMON, _BY_COMMONNESS = -9.0, 0.3
"""Above this log frequency, frequency counts for more."""
_BY_MARGINAL = 0.4
"""Most words are too rare for their counts to be trusted alone, so the pair model has a say."""
_BY_LENGTH, _BY_MATCH = -0.6, 1.15
"""For each character of an unknown word, and for each with which a known word begins."""
_BY_LONG_VOWEL, _RERANKED = -1.0, 4
"""People who spell words for a lexicon double more vowels than people who chat."""
_long_vowels = re.compile("aa|ee|ii|oo|uu").findall


@dataclass(frozen=True, eq=False)
class Speller:
    """Proposes spellings with the model `pairs`, and ranks native ones by the `vocabulary`.

    The two tables correct the model for words that it has learned. `listed` maps a roman spelling
    to words of the vocabulary, each with the log probability that it is spelt so. `usual` maps a
    native word to its usual roman spelling.
    """

    pairs: PairModel
    vocabulary: KnownWords
    listed: Mapping[str, Mapping[str, float]]
    usual: Mapping[str, str]

    def natives(self, roman: str, most: int) -> Scored:
        """Give up to `most` native spellings of `roman`, which is in plain lower-case letters."""
        scores: dict[str, float] = {}
        for spelling in undrawn(roman) if len(roman) <= 4 * LONGEST_WORD else ():
            for word, score in self._natives(spelling, most):
                if score > scores.get(word, -np.inf):
                    scores[word] = score
        return sorted(scores.items(), key=_by_score)[:most]

    def _natives(self, roman: str, most: int) -> Iterator[tuple[str, float]]:
        decoded = self._decoder.decode(roman, most) if len(roman) <= LONGEST_WORD else ()
        for word, rank, _ in decoded:
            yield normalize("NFC", word), rank
        for word, chance in self.listed.get(roman, {}).items():
            yield word, self.prior(word) + chance

    def prior(self, word: str) -> float:
        """Give the score of the vocabulary's `word` for a spelling that it is sure to have."""
        return float(self._priors[self.vocabulary.trie.number(word)])

    def frequency_of_spelling(self, roman: str) -> float:
        """Estimate the share of the language's words that would be spelt `roman`."""
        words, total = self.vocabulary, 0.0
        for word, score in self.natives(roman, 4):
            if words.trie.number(word) >= 0:
                total += exp(words.frequency(word) + min(score - self.prior(word), 0))
        return total

    def romans(self, native: str, most: int) -> Scored:
        """Give up to `most` roman spellings of `native`, a word as `plain_native` gives it."""
        if len(native) > LONGEST_WORD:
            return []
        word = native if self.vocabulary.trie.number(native) >= 0 else unify(native)
        decoded = self.pairs.to_roman.decode(word, max(most, _RERANKED))
        found = {x: score + _BY_LONG_VOWEL * len(_long_vowels(x)) for x, _, score in decoded}
        if usual := self.usual.get(native) or self.usual.get(word):
            found[usual] = max(found.values(), default=0) + 1
        return sorted(found.items(), key=_by_score)[:most]

    @cached_property
    def script(self) -> NativeScript:
        return NativeScript("".join(self.pairs.natives))

    @cached_property
    def _lengths(self) -> Numbers:
        return np.fromiter(map(len, self.vocabulary.words), float)

    @cached_property
    def _priors(self) -> Numbers:
        words = self.vocabulary
        priors: Numbers = _KNOWN + _BY_KNOWN_LENGTH * self._lengths + _BY_MARGINAL * words.marginals
        priors += _BY_FREQUENCY * words.frequencies
        return priors + _BY_COMMONNESS * np.maximum(words.frequencies - _COMMON, 0)

    @cached_property
    def _decoder(self) -> PairDecoder:
        """A known word's rank is its prior, plus the log probability of the spelling given it."""
        pairs, words = self.pairs, self.vocabulary
        boosts = self._priors - words.marginals - _BY_LENGTH * self._lengths
        return PairDecoder(
            pairs.ngrams,
            pairs.romans,
            pairs.natives,
            _BEAM,
            words.trie,
            boosts,
            _BY_LENGTH,
            _BY_MATCH,
        )


def _by_score(item: tuple[str, float]) -> float:
    return -item[1]
