"""Interpolated Kneser-Ney smoothing (Chen and Goodman 1998) over any back-off chain."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.archive import Arrays
from spacy_indic_hmm.estimators.counts import Counts
from spacy_indic_hmm.estimators.dataset import Keys
from spacy_indic_hmm.estimators.hashing.keys import combine

Contexts = Mapping[str, Keys]
"""Named columns of context, such as the previous word, with a hash (never 0) for each word."""
Chain = Mapping[tuple[str, ...], float]
"""The back-off order, most specific context first: each context's column names and its discount."""

_UNIGRAM_DISCOUNT = 0.8


class Level(NamedTuple):
    """One back-off level: the words seen after each context, with discounted probabilities.

    `contexts` holds sorted hashes, and `starts` says where each context's entries begin in `words`
    and `shares` (the probabilities). The mass that discounting frees goes to the next level.
    """

    contexts: Keys
    starts: NDArray[np.int64]
    words: NDArray[np.int32]
    shares: NDArray[np.float32]

    @classmethod
    def of(cls, contexts: Keys, words: NDArray[np.int32], discount: float) -> "Level":
        """Count the word IDs in `words`, each after the hash at the same index of `contexts`.

        `discount` is subtracted from every count.
        """
        counts = Counts.of(contexts, words, np.ones(len(words)))
        shares = (counts.counts - discount) / counts.key_totals()
        return cls(*counts.by_key(), counts.labels, shares.astype(np.float32))

    def after(self, context: np.uint64) -> slice:
        """Give the slice of `words` and `shares` for the hash `context`, empty if it is unseen."""
        row = int(np.searchsorted(self.contexts, context))
        if row == len(self.contexts) or self.contexts[row] != context:
            return slice(0)
        return slice(self.starts[row], self.starts[row + 1])

    def check(self, n_words: int) -> None:
        """Raise ValueError unless the arrays are valid for a vocabulary of `n_words` words."""
        if not (
            [array.dtype for array in self] == [np.uint64, np.int64, np.int32, np.float32]
            and all(array.ndim == 1 for array in self)
            and (len(self.starts), len(self.words)) == (len(self.contexts) + 1, len(self.shares))
            and ((self.words >= 0) & (self.words < n_words)).all()
            and ((self.shares >= 0) & (self.shares <= 1)).all()
        ):
            raise ValueError("a table of words is inconsistent")


class KneserNey:
    """A distribution over `n_words` words, with one of `levels` for each context of `chain`."""

    def __init__(self, chain: Chain, levels: Sequence[Level], n_words: int) -> None:
        """`levels` ends with one extra level, the unigrams, whose distribution is computed here."""
        self._chain, self._levels = chain, levels
        unigrams = levels[len(chain)]
        self._base = np.full(n_words, (1 - unigrams.shares.sum()) / n_words, dtype=np.float32)
        self._base[unigrams.words] += unigrams.shares

    @classmethod
    def train(
        cls, chain: Chain, columns: Contexts, words: NDArray[np.int32], n_words: int
    ) -> "KneserNey":
        """Estimate a level for each context of `chain`, and a last level for unigrams.

        `words` has the ID of each training token, below `n_words`, and `columns` has a row of
        context for each token. Levels after the first use continuation counts: a word counts once
        for each distinct context of the level above.
        """
        (top, discount), *lower = *chain.items(), ((), _UNIGRAM_DISCOUNT)
        levels = [Level.of(_keys(columns, top), words, discount)]
        for above, (names, discount) in zip(chain, lower, strict=True):
            events = combine(1, [_keys(columns, [*above, *names]), words.astype(np.uint64) + 1])
            firsts = np.unique(events, return_index=True)[1]
            contexts = _keys(columns, names) if names else np.ones(len(words), dtype=np.uint64)
            levels.append(Level.of(contexts[firsts], words[firsts], discount))
        return cls(chain, levels, n_words)

    @classmethod
    def from_arrays(cls, chain: Chain, arrays: Arrays, n_words: int) -> "KneserNey":
        """Rebuild a model from the `arrays` that `to_arrays` gave, and check them.

        `chain` and `n_words` must be the same as in training.
        """
        levels = [
            Level(*(arrays[f"level{n}.{field}"] for field in Level._fields))
            for n in range(len(chain) + 1)
        ]
        for level in levels:
            level.check(n_words)
        return cls(chain, levels, n_words)

    def to_arrays(self) -> Arrays:
        return {
            f"level{n}.{field}": array
            for n, level in enumerate(self._levels)
            for field, array in level._asdict().items()
        }

    def probabilities(self, columns: Contexts) -> NDArray[np.float32]:
        """Give every word's probability after the context in the last row of `columns`."""
        seen, left = [], 1.0
        for names, level in zip(self._chain, self._levels, strict=False):
            rows = level.after(_keys(columns, names)[-1])
            seen.append((level.words[rows], left * level.shares[rows]))
            left *= max(1 - float(level.shares[rows].sum()), 0)
        result = left * self._base
        for words, shares in seen:
            np.add.at(result, words, shares)
        return result


def _keys(columns: Contexts, names: Sequence[str]) -> Keys:
    return combine(1, [columns[name] for name in names])
