"""The count-based discriminative model of Yadav, Kumar and Das: P(label | label before, word)."""

from typing import Self

import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.archive import Arrays
from spacy_indic_hmm.estimators.counts import Counts
from spacy_indic_hmm.estimators.dataset import Columns, Constraints, Dataset, Keys
from spacy_indic_hmm.estimators.estimator import Hints, Setup
from spacy_indic_hmm.estimators.hashing.keys import KeyTable, combine
from spacy_indic_hmm.estimators.hmm import generative, ngrams
from spacy_indic_hmm.trellis.lattice import Lattice, Transitions

_PULL = 2.0
"""How many observations the fall-back estimate is worth."""


class Conditional(generative.Generative):
    """Counts are smoothed by P(word | label) P(label | label before), which exists for any word.

    `setup` is as for `Generative`. `arrays` has the HMM's counts, and also "steps": the counts of
    each label by word and previous label.
    """

    def __init__(self, setup: Setup, arrays: Arrays) -> None:
        super().__init__(setup, arrays)
        n_labels = len(setup.labels)
        self._bigram = ngrams.bigram_probabilities(Counts.from_arrays(arrays, "trigrams"), n_labels)
        self._steps = Counts.from_arrays(arrays, "steps")
        if not 0 <= self._steps.labels.min() <= self._steps.labels.max() < n_labels:
            raise ValueError("a label is out of range")
        keys, self._starts = self._steps.by_key()
        self._rows = KeyTable(keys)
        allowed = np.ones((n_labels + 1,) * 2, bool) if setup.allowed is None else setup.allowed
        self.transitions = Transitions.first_order(np.where(allowed, 0, -np.inf))
        self.lattice = self._lattice

    @classmethod
    def train(cls, setup: Setup, data: Dataset, base: Self | None, hints: Hints) -> Self:
        before = data.shifted(data.label_ids, -1, ngrams.EDGE, ngrams.EDGE)
        known = (before >= 0) & (data.label_ids >= 0)
        keys = _step_keys(data.attribute("word")[data.word_ids[known]], before[known])
        # A dummy entry, which no word's key matches, keeps the table from being empty.
        steps = Counts.of(
            np.append(keys, np.uint64(1)),
            np.append(data.label_ids[known], np.int32(0)),
            np.ones(len(keys) + 1),
        )
        if base:
            steps = generative.added(base.arrays, "steps", steps)
        return cls(setup, generative.count(data, base) | steps.to_arrays("steps"))

    def _lattice(
        self, sentences: list[list[str]], columns: Columns, constraints: Constraints, margin: float
    ) -> Lattice:
        n_labels = len(self.setup.labels)
        lattice, token = Lattice(n_labels), 0
        for s, words in enumerate(sentences):
            before = np.array([n_labels])
            for i, key in enumerate(self.describer.word_keys(words)):
                scores = np.array(
                    self.emitter.scores(words[i], columns[0].rows()[s][i] if columns else None)
                )
                table = np.log(self._probabilities(key, scores, before) + 1e-300)
                if constraints and token in constraints:
                    table[:, np.frombuffer(constraints[token], dtype=np.uint8) == 0] = -np.inf
                close = (table >= table.max(axis=1, keepdims=True) - margin) & (table > -np.inf)
                labels, rows = np.nonzero(close.T)
                lattice.add_token(zip(labels, before[rows], table[rows, labels], strict=True))
                before, token = np.unique(labels), token + 1
            lattice.end_sentence()
        return lattice

    def _probabilities(
        self, word: np.uint64, emissions: NDArray[np.float64], before: NDArray[np.int64]
    ) -> NDArray[np.float64]:
        """P(label | label before, word), with a row for each label in `before`."""
        table: NDArray[np.float64] = self._bigram[before] * np.exp(emissions - emissions.max())
        table *= _PULL / table.sum(axis=1, keepdims=True)
        contexts = np.where(before == len(emissions), ngrams.EDGE, before)
        rows = self._rows.find(_step_keys(np.full(len(before), word), contexts))
        for i in np.flatnonzero(rows >= 0):
            entries = slice(*self._starts[rows[i] : rows[i] + 2])
            table[i, self._steps.labels[entries]] += self._steps.counts[entries]
        table /= table.sum(axis=1, keepdims=True)
        return table


def _step_keys(words: Keys, before: NDArray[np.integer]) -> Keys:
    return combine(1, [words, before.astype(np.uint64) + np.uint64(1)])
