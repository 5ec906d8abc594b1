"""A back-off n-gram model of numbered symbols, which can be pruned and stored in few bytes.

The smoothing is interpolated modified Kneser-Ney (Chen and Goodman 1998). The counts of pruned
n-grams go to the next shorter n-gram, as in Siivola, Hirsimäki and Virpioja (2007).
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, zip_longest
from typing import NamedTuple, Self

import numpy as np

from spacy_indic_hmm.spelling.packing import Numbers

EDGE = 0
"""The symbol before and after every sequence."""
_STEP = 0.25
"""Log probabilities are stored as multiples of this."""
_DISCOUNTS = (0, 0.85, 1.4, 1.9)
"""For counts of 0, 1, 2 and 3 or more. Fixed, since a small corpus cannot estimate them."""
_IMPOSSIBLE = -40.0
_LEAST_PASSED = 1e-4
_MOST_LEVELS = 10


class Ngrams(NamedTuple):
    """The n-grams as a trie. Node 0 is the empty n-gram, and node 1 + s is the symbol s alone.

    Nodes are sorted by parent, and then by symbol. An n-gram's parent lacks its last symbol, and
    its suffix lacks its first symbol. Both are in the trie too.
    """

    parents: Numbers
    suffixes: Numbers
    symbols: Numbers
    scores: Numbers
    """The log probability of the last symbol after the others."""
    backoffs: Numbers
    """The log weight that is added on backing off from this context to its suffix."""

    @classmethod
    def train(
        cls,
        sequences: Sequence[Sequence[int]],
        n_symbols: int,
        order: int,
        most: int,
        weights: Sequence[float] | None = None,
    ) -> Self:
        """Learn `sequences` of symbols from 1 to `n_symbols` - 1, each with one of `weights`.

        An n-gram has at most `order` symbols. Of the longer ones, about the `most` useful are kept.
        """
        counted = _Counted(sequences, n_symbols, order, weights)
        whole = counted.smoothed(np.ones(len(counted.parents), bool))
        backed_off = whole.backoffs[whole.parents] + whole.scores[whole.suffixes]
        worth = counted.counts * (whole.scores - backed_off)
        for level in reversed(counted.levels[2:]):  # An n-gram needs its parent and its suffix.
            for shorter in counted.parents, counted.suffixes:
                np.maximum.at(worth, shorter[level], worth[level])
        longer = np.sort(worth[1 + n_symbols :])
        is_kept = worth > (longer[-most - 1] if len(longer) > most else -np.inf)
        is_kept[: 1 + n_symbols] = True
        return cls(*counted.smoothed(is_kept))

    @classmethod
    def uniform(cls, n_symbols: int) -> Self:
        """Give a model in which each of `n_symbols` symbols is as likely as any other."""
        return cls.train([], n_symbols, 1, 0)

    def mixed(self, other: "Ngrams", share: float) -> "Ngrams":
        """Interpolate with `other`, which gets this `share`, and which may have further symbols."""
        parents, suffixes, symbols, numbers = _united(self, other)
        chances, left, left_below = np.zeros((3, len(parents)))
        for model, own, weight in zip((self, other), numbers, (1 - share, share), strict=True):
            scores, backoffs = np.full(len(parents), np.nan), np.zeros(len(parents))
            scores[own], backoffs[own], scores[0] = model.scores, model.backoffs, _IMPOSSIBLE
            for level in _levels(parents):
                backed_off = backoffs[parents[level]] + scores[suffixes[level]]
                scores[level] = np.where(np.isnan(scores[level]), backed_off, scores[level])
            chances += weight * np.exp(scores)
            # Stored scores are rounded, so a back-off weight cannot be found again by subtraction.
            # Instead each model's is weighed by the probability that it passes on.
            taken = np.bincount(parents[1:], np.exp(scores[suffixes[1:]]), len(parents))
            passed = weight * np.maximum(1 - taken, _LEAST_PASSED)
            left, left_below = left + passed * np.exp(backoffs), left_below + passed
        return Ngrams(parents, suffixes, symbols, np.log(chances), np.log(left / left_below))

    def rounded(self) -> "Ngrams":
        """Give the model as it will be after it is saved and loaded."""
        return Ngrams.from_arrays(self.to_arrays())

    def to_arrays(self) -> dict[str, Numbers]:
        """Give the model as small whole numbers.

        The suffixes of siblings are siblings too, in the same order. So a node's suffix, and with
        it its symbol, is stored as the gap from the suffix of the sibling before it.
        """
        firsts = _first_children(self.parents)
        ranks, sizes = self.suffixes - firsts[self.suffixes[self.parents]], np.diff(firsts)
        has_sibling = np.diff(self.parents, prepend=-1) == 0
        gaps = np.where(has_sibling, np.diff(ranks, prepend=0) - 1, ranks)[1 + sizes[0] :]
        logs = {"scores": self.scores, "backoffs": self.backoffs[sizes > 0]}
        costs = {name: np.rint(-x / _STEP).clip(0).astype(np.int64) for name, x in logs.items()}
        return {"sizes": sizes, "gaps": gaps, **costs}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Numbers]) -> Self:
        """Rebuild a model from the `arrays` that `to_arrays` gave, and check them."""
        sizes, scores = arrays["sizes"], -_STEP * arrays["scores"]
        if not sizes.sum() + 1 == len(sizes) == len(scores) == 1 + sizes[0] + len(arrays["gaps"]):
            raise ValueError("the n-grams' arrays do not fit each other")
        parents = np.concatenate([[0], np.repeat(np.arange(len(sizes)), sizes)])
        steps = np.cumsum(np.concatenate([np.zeros(1 + sizes[0], np.int64), arrays["gaps"] + 1]))
        firsts = _first_children(parents)
        ranks = steps - steps[firsts[parents] - 1] - 1
        suffixes, symbols = np.zeros(len(sizes), np.int64), np.arange(len(sizes)) - 1
        for level in list(_levels(parents))[1:]:
            shorter = suffixes[parents[level]]
            if (ranks[level] >= sizes[shorter]).any():
                raise ValueError("an n-gram has no suffix")
            suffixes[level] = firsts[shorter] + ranks[level]
            symbols[level] = symbols[suffixes[level]]
        backoffs = np.zeros(len(sizes))
        backoffs[sizes > 0] = -_STEP * arrays["backoffs"]
        return cls(parents, suffixes, symbols, scores, backoffs)


def _levels(parents: Numbers) -> Iterator[slice]:
    """Give the nodes of each length of n-gram, from 1 up."""
    firsts, start = _first_children(parents), 1
    for _ in range(_MOST_LEVELS):
        if start < len(parents):
            yield slice(start, start := firsts[start])
    if start < len(parents):
        raise ValueError("the n-grams form no trie")


def _united(*models: Ngrams) -> tuple[Numbers, Numbers, Numbers, list[Numbers]]:
    """Give the parents, suffixes and symbols of all `models`' n-grams, and each model's nodes."""
    n_symbols = max(model.symbols.max() for model in models) + 1
    numbers, codes = [np.zeros(len(x.parents), np.int64) for x in models], [np.zeros(1, np.int64)]
    for levels in zip_longest(*(_levels(x.parents) for x in models), fillvalue=slice(0)):
        triples = list(zip(models, numbers, levels, strict=True))
        own = [n[x.parents[level]] * n_symbols + x.symbols[level] for x, n, level in triples]
        start, distinct = sum(map(len, codes)), np.unique(np.concatenate(own))
        for (_, new, level), some in zip(triples, own, strict=True):
            new[level] = start + np.searchsorted(distinct, some)
        codes.append(distinct)
    parents, symbols = np.divmod(np.concatenate(codes), n_symbols)
    suffixes = np.zeros(len(parents), np.int64)
    for model, new in zip(models, numbers, strict=True):
        suffixes[new] = new[model.suffixes]
    return parents, suffixes, symbols, numbers


def _first_children(parents: Numbers) -> Numbers:
    """Give each node's first child, and then the number of nodes."""
    return np.concatenate([[1], 1 + np.cumsum(np.bincount(parents[1:], minlength=len(parents)))])


class _Counted:
    """Every n-gram of the `sequences` with its count, in the layout of `Ngrams`."""

    def __init__(
        self,
        sequences: Sequence[Sequence[int]],
        n_symbols: int,
        order: int,
        weights: Sequence[float] | None,
    ) -> None:
        lengths = np.array([len(one) + 2 for one in sequences], np.int64)
        text = np.fromiter(chain.from_iterable((EDGE, *x, EDGE) for x in sequences), np.int64)
        places = np.arange(len(text)) - np.repeat(np.cumsum(lengths) - lengths, lengths)
        shares = np.repeat(np.ones(len(lengths)) if weights is None else weights, lengths)
        symbols, nothing = np.arange(n_symbols), np.zeros(n_symbols, np.int64)
        counts = np.bincount(text, shares * (places > 0), n_symbols)
        parts = [([0], [0], [-1], [0.0]), (nothing, nothing, symbols, counts)]
        self.levels, nodes = [slice(0, 1), slice(1, 1 + n_symbols)], text + 1
        for length in range(2, order + 1):
            ends = np.flatnonzero(places >= length - 1)
            codes = nodes[ends - 1] * n_symbols + text[ends]
            codes, firsts, numbers = np.unique(codes, return_index=True, return_inverse=True)
            counts = np.bincount(numbers, shares[ends])
            parts.append((codes // n_symbols, nodes[ends[firsts]], codes % n_symbols, counts))
            self.levels.append(slice(start := self.levels[-1].stop, start + len(codes)))
            nodes[ends] = start + numbers
        self.parents, self.suffixes, self.symbols, self.counts = map(
            np.concatenate, zip(*parts, strict=True)
        )

    def smoothed(self, is_kept: Numbers) -> Ngrams:
        """Give the model that has only the n-grams for which `is_kept` is true."""
        counts, size = self._continuation_counts(is_kept), len(is_kept)
        chances, weights = np.full(size, 1 / (self.levels[1].stop - 1)), np.ones(size)
        for level in self.levels[1:]:
            parents, own = self.parents[level], counts[level]
            totals = np.bincount(parents, own, size)[parents] + 1e-9
            shares = is_kept[level] * _discounted(own) / totals
            weights -= np.bincount(parents, shares, size)
            chances[level] = shares + weights[parents] * chances[self.suffixes[level]]
        numbers = np.cumsum(is_kept) - 1
        parents, suffixes = (numbers[x[is_kept]] for x in (self.parents, self.suffixes))
        scores, backoffs = (np.log(x[is_kept]) for x in (chances, weights))
        return Ngrams(parents, suffixes, self.symbols[is_kept], scores, backoffs)

    def _continuation_counts(self, is_kept: Numbers) -> Numbers:
        """A longer n-gram that is kept passes on a count of at most 1, and a pruned one its all."""
        counts = self.counts.copy()
        for level in reversed(self.levels[2:]):
            passed = np.where(is_kept[level], np.minimum(counts[level], 1), counts[level])
            counts += np.bincount(self.suffixes[level], passed - self.counts[level], len(counts))
        return np.asarray(np.maximum(counts, 0))


def _discounted(counts: Numbers) -> Numbers:
    left: Numbers = counts - np.interp(counts, range(len(_DISCOUNTS)), _DISCOUNTS)
    return left
