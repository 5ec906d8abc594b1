"""Transition probabilities from counts of label trigrams.

A trigram is counted under a key made of its first two labels. The edge of the sentence has the
fixed number EDGE, so that the counts stay valid when a model gains labels.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.counts import Counts
from spacy_indic_hmm.estimators.dataset import MAX_LABELS, Dataset
from spacy_indic_hmm.estimators.options import Options
from spacy_indic_hmm.trellis.lattice import Transitions

Probabilities = NDArray[np.float64]

EDGE = MAX_LABELS
_UNLABELLED = EDGE + 1
_BASE = EDGE + 2
_MAX_CELLS = 60_000_000
# The option `weights` gives the unigram no share, but no label may become impossible.
_UNIGRAM_FLOOR = 1e-6
# The votes that the unigram and the bigram start with in deleted interpolation. Without them, a
# tiny corpus would trust its few n-grams over its words.
_FIRST_VOTES = 20


def count_trigrams(data: Dataset) -> Counts:
    """Count the label trigrams in `data`.

    A trigram with an unlabelled token in its context still counts as a shorter n-gram.
    """
    labels = np.where(data.label_ids < 0, _UNLABELLED, data.label_ids)
    before, two_before = (data.shifted(labels, offset, EDGE, EDGE) for offset in (-1, -2))
    last = data.starts[1:][np.diff(data.starts) > 0] - 1
    contexts = np.concatenate([two_before * _BASE + before, before[last] * _BASE + labels[last]])
    outcomes = np.concatenate([data.label_ids, np.full(len(last), EDGE, dtype=np.int32)])
    return Counts.of_tokens(contexts, outcomes)


def transitions(
    trigrams: Counts, n_labels: int, options: Options, allowed: NDArray[np.bool_] | None
) -> Transitions:
    """Turn the counts of `trigrams` over `n_labels` labels into smoothed log probabilities.

    `options` gives the n-gram order and the smoothing. `allowed` says which label may follow which,
    with a last row and column for the sentence's edges, or is None to allow any order.
    """
    counts = _Ngrams(trigrams, n_labels, options.ngram)
    if options.smoothing == "add-epsilon":
        probabilities = _add_epsilon(counts, options.ngram, options.epsilon)
    else:
        probabilities = _interpolate(counts, _weights(counts, options))
    if allowed is not None:
        probabilities *= allowed[counts.last_of_state]
        probabilities = _normalized(probabilities)
    with np.errstate(divide="ignore"):
        return Transitions(np.log(probabilities), *counts.automaton())


def bigram_probabilities(trigrams: Counts, n_labels: int) -> Probabilities:
    """Give P(label | label before) for `n_labels` labels, from the counts of `trigrams`.

    There is a row for each label before, and a last row for the start of a sentence.
    """
    counts = _Ngrams(trigrams, n_labels, ngram=2)
    return _interpolate(counts, _weights(counts, Options(ngram=2)))[:, :-1]


class _Ngrams:
    """Dense counts. The states are each label alone, then each pair of labels that was seen."""

    def __init__(self, trigrams: Counts, n_labels: int, ngram: int) -> None:
        self.size = size = n_labels + 1
        first, second, third = (
            np.where(part >= EDGE, part - EDGE + n_labels, part).astype(np.int64)
            for part in (*np.divmod(trigrams.keys.astype(np.int64), _BASE), trigrams.labels)
        )
        self.unigram = np.bincount(third, trigrams.counts, size)
        self.bigram = _tally(second, third, trigrams.counts, (size + 1, size))[:size]
        self.skipgram = _tally(first, third, trigrams.counts, (size + 1, size))[:size]
        whole = (first < size) & (second < size) & (ngram == 3)
        pairs, rows = np.unique(first[whole] * size + second[whole], return_inverse=True)
        if len(pairs) * size > _MAX_CELLS:
            raise IndicHmmError("There are too many labels for a trigram model. Use ngram=2.")
        self.first, self.second = np.divmod(pairs, size)
        self.trigram = _tally(rows, third[whole], trigrams.counts[whole], (len(pairs), size))
        self.last_of_state = np.concatenate([np.arange(size), self.second])

    def automaton(self) -> tuple[NDArray[Any], int]:
        """The state that follows each pair of labels, and the state at the start."""
        states = np.tile(np.arange(self.size), (self.size, 1))
        states[self.first, self.second] = self.size + np.arange(len(self.first))
        return states[:, :-1], int(states[-1, -1])


def _tally(
    rows: NDArray[Any], columns: NDArray[Any], counts: NDArray[Any], shape: tuple[int, int]
) -> Probabilities:
    cells = np.ravel_multi_index((rows, columns), shape)
    return np.bincount(cells, counts, shape[0] * shape[1]).reshape(shape).astype(np.float64)


def _normalized(table: NDArray[Any]) -> Probabilities:
    result: Probabilities = table / np.maximum(table.sum(axis=-1, keepdims=True), 1e-300)
    return result


def _add_epsilon(counts: _Ngrams, ngram: int, epsilon: float) -> Probabilities:
    alone = [np.tile(counts.unigram, (counts.size, 1)), counts.bigram, 0 * counts.bigram]
    return _normalized(np.vstack([alone[ngram - 1], counts.trigram]) + epsilon)


def _interpolate(counts: _Ngrams, weights: Probabilities) -> Probabilities:
    """Mix the n-gram estimates by `weights`. An unseen context's share goes to the shorter ones."""
    unigram, bigram, skipgram, trigram = weights
    alone = unigram * _normalized(counts.unigram + 1e-9) + bigram * _normalized(counts.bigram)
    pairs = alone[counts.second] + trigram * _normalized(counts.trigram)
    if skipgram:
        pairs += skipgram * _normalized(counts.skipgram)[counts.first]
    return _normalized(np.vstack([alone, pairs]))


def _weights(counts: _Ngrams, options: Options) -> Probabilities:
    """The shares of the unigram, bigram, skip-gram and trigram estimates."""
    if options.weights:
        return np.array([_UNIGRAM_FLOOR, *options.weights])
    if options.ngram == 1:
        return np.array([1.0, 0, 0, 0])
    # Deleted interpolation (Brants 2000, figure 1): each n-gram votes, with its count, for the
    # estimate that predicts it best once it is itself left out.
    seen = counts.trigram if options.ngram == 3 else counts.bigram
    rows, labels = np.nonzero(seen)
    estimates = np.zeros((4, len(rows)))
    estimates[0] = _left_out(counts.unigram[None], 0 * rows, labels)
    if options.ngram == 2:
        estimates[1] = _left_out(counts.bigram, rows, labels)
    else:
        estimates[1] = _left_out(counts.bigram, counts.second[rows], labels)
        estimates[3] = _left_out(counts.trigram, rows, labels)
    if options.smoothing == "skipgram":
        estimates[2] = _left_out(counts.skipgram, counts.first[rows], labels)
    votes = np.bincount(estimates.argmax(axis=0), seen[rows, labels], 4)
    return _normalized(votes + np.array([_FIRST_VOTES, _FIRST_VOTES, 0, 0]))


def _left_out(table: NDArray[Any], rows: NDArray[Any], labels: NDArray[Any]) -> Probabilities:
    result: Probabilities = (table[rows, labels] - 1) / np.maximum(table.sum(axis=1)[rows] - 1, 1)
    return result
