"""Tell English words from romanised ones, for users who want the English kept."""

from collections.abc import Mapping, Sequence
from math import log

import numpy as np

from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.spelling.letters import plain_roman, split_roman, undrawn
from spacy_indic_hmm.spelling.speller import Speller
from spacy_indic_hmm.trellis.lattice import Lattice, Transitions
from spacy_indic_hmm.trellis.viterbi import viterbi

SUREST = 8
"""The log odds that a word is English are kept between this and its negative."""

_ENDINGS = ("s", "es", "ed", "d", "ing", "ly", "er", "ers")
_SHORTEST_STEM = 4
_UNLISTED = -2.0
_RAREST = 1e-7
_BIAS, _BY_LENGTH = -2.0, 0.8
"""A loan is as common in native text as in English, but a long word is seldom a chance likeness."""
_SWITCH = -1.5
_TRANSITIONS = Transitions.first_order(np.array([[0, _SWITCH, 0], [_SWITCH, 0, 0], [0, 0, 0]]))


def english_odds(counts: Mapping[str, int], speller: Speller) -> dict[str, int]:
    """Give the log odds that each word is English, from its `counts` in English text.

    The alternative is that it spells a word of the language of `speller`.
    """
    total, odds = sum(counts.values()), {}
    for word, count in counts.items():
        ratio = log(count / total / (speller.frequency_of_spelling(word) + _RAREST))
        odds[word] = round(np.clip(ratio + _BIAS + _BY_LENGTH * len(word), -SUREST, SUREST))
    return odds


class EnglishFinder:
    """A two-state HMM, in which a word has the log `odds` of being English if they list it."""

    def __init__(self, odds: Mapping[str, int]) -> None:
        self._odds, self._of_token = odds, Memo(self._token_odds)

    def find(self, sentences: Sequence[Sequence[str]]) -> list[list[bool]]:
        """Say for each token of `sentences` whether it is an English word."""
        odds = [self._of_token[token] for tokens in sentences for token in tokens]
        scores = np.column_stack([np.zeros(len(odds)), odds])
        paths = viterbi(Lattice.from_scores(scores, list(map(len, sentences))), _TRANSITIONS)
        return paths.named((False, True))

    def _token_odds(self, token: str) -> float:
        words = split_roman(token)[1::2]
        return min((self._word_odds(plain_roman(word)) for word in words), default=0)

    def _word_odds(self, word: str) -> float:
        if word in self._odds:
            return self._odds[word]
        stems = (word.removesuffix(ending) + e for ending in _ENDINGS for e in ("", "e"))
        forms = [*undrawn(word), *(x for x in stems if _SHORTEST_STEM <= len(x) < len(word))]
        return max(self._odds.get(form, _UNLISTED) for form in forms)
