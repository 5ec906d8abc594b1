"""Log-linear scores on the first-order trellis: a conditional random field."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.archive import Arrays
from spacy_indic_hmm.estimators.crf import word_tables
from spacy_indic_hmm.estimators.crf.descent import Trainer
from spacy_indic_hmm.estimators.crf.emitter import LinearEmitter
from spacy_indic_hmm.estimators.crf.extraction import Extractor
from spacy_indic_hmm.estimators.crf.trust import Trust
from spacy_indic_hmm.estimators.crf.weights import ROW_MULTIPLE, WeightTable
from spacy_indic_hmm.estimators.crf.word_tables import WordTable
from spacy_indic_hmm.estimators.dataset import Dataset, Keys
from spacy_indic_hmm.estimators.estimator import Estimator, Hints, Setup
from spacy_indic_hmm.estimators.features import templates as notation
from spacy_indic_hmm.estimators.features.attributes import CorpusFacts, describer
from spacy_indic_hmm.estimators.hashing.memory import aligned
from spacy_indic_hmm.estimators.states import NO_PAIRS, States
from spacy_indic_hmm.estimators.vectors.word_vectors import WordVectors
from spacy_indic_hmm.progress import track
from spacy_indic_hmm.trellis.lattice import Transitions

Weights = NDArray[np.float32]

_DAMPING = 0.5
"""The initial value of AdaGrad's sum of squared gradients."""
_LEAST_WEIGHT = 0.05
"""A CRF feature whose weights are all smaller than this in magnitude need not be saved."""
_SENTENCES_PER_CALL = 2_000


class Discriminative(Estimator):
    """A first-order CRF with hashed features and 8-bit weights.

    `setup` has the labels and feature templates, and `arrays` the weights, transitions and word
    tables that `train` made.
    """

    def __init__(self, setup: Setup, arrays: Arrays) -> None:
        self.setup, self.arrays = setup, arrays | {"weights": aligned(arrays["weights"])}
        self.states = States(len(setup.labels), arrays.get("pairs", NO_PAIRS))
        scores = _forbidding(arrays["transitions"], self.states, setup)
        self.transitions = Transitions.first_order(
            self.states.with_head_start(scores), self.states.labels
        )
        self.labelled = WordTable.from_arrays(arrays, "labelled")
        self.unlabelled = WordTable.from_arrays(arrays, "unlabelled")
        self._describer = describer(setup.keys)
        words = CorpusFacts(self.labelled, self.unlabelled, arrays["commonest"].item())
        self._labelled_keys, self._unlabelled_keys = words.labelled_keys, words.unlabelled_keys
        self.lattice = LinearEmitter(
            notation.parse(setup.templates, setup.columns),
            WeightTable(arrays["keys"], self.arrays["weights"], arrays["scale"].item()),
            self._describer,
            words,
            self.states.labels,
            len(setup.columns),
        ).lattice

    @classmethod
    def train(cls, setup: Setup, data: Dataset, base: Self | None, hints: Hints) -> Self:
        words = _Words(data, base, hints.vectors)
        keys, rows = Extractor(data, words.lexicon).features(
            notation.parse(setup.templates, setup.columns),
            base.arrays["keys"] if base else np.zeros(0, dtype=np.uint64),
        )
        states = States(len(setup.labels), base.states.pairs if base else hints.pairs)
        weights, transitions = _start(len(keys), states, base)
        damping = np.full(len(keys), _DAMPING, dtype=np.float32)
        if base:
            trust = Trust.of(weights[:, : base.states.n_labels], rows, data.label_ids)
            weights *= trust.share
            transitions *= trust.share
            damping[: len(base.arrays["keys"])] += trust.damping(len(base.arrays["keys"]))
        transitions = _forbidding(transitions, states, setup)
        weights, transitions = _descend(setup, states, data, rows, weights, transitions, damping)
        arrays = _quantized(keys, weights) | words.arrays() | {"pairs": states.pairs}
        return cls(setup, arrays | {"transitions": np.nan_to_num(transitions, neginf=0)})

    def relabelled(self, labels: tuple[str, ...], shares: Weights) -> Self:
        """Give a model with other `labels`, whose weights are mixtures of the old labels' weights.

        `shares[old, new]` is the share of an old label in a new one. Pair states are dropped.
        """
        count = len(self.setup.labels)
        weights = self.arrays["weights"][:, :count] @ (shares * self.arrays["scale"])
        mixture = np.zeros((len(self.states) + 1, len(labels) + 1), dtype=np.float32)
        mixture[:count, :-1], mixture[-1, -1] = shares, 1
        transitions = mixture.T @ self.arrays["transitions"] @ mixture
        arrays = self.arrays | _quantized(self.arrays["keys"], weights)
        arrays |= {"transitions": transitions, "pairs": NO_PAIRS}
        return type(self)(self.setup._replace(labels=labels), arrays)

    def knows(self, words: Sequence[str]) -> list[bool]:
        return [
            bool(row >= 0) for row in self._labelled_keys.find(self._describer.word_keys(words))
        ]

    def has_seen(self, word: str) -> bool:
        key = self._describer.word_keys([word])
        return any(
            table.find(key)[0] >= 0 for table in (self._labelled_keys, self._unlabelled_keys)
        )

    def seen_words(self) -> Keys:
        return np.union1d(self.labelled.keys, self.unlabelled.keys)


class _Words:
    """The word tables in training. A base model's entries stay, as its weights depend on them."""

    def __init__(
        self, data: Dataset, base: Discriminative | None, vectors: WordVectors | None
    ) -> None:
        self._data = data
        self._labelled = base.labelled if base else WordTable.empty()
        self._unlabelled = base.unlabelled if base else WordTable.empty()
        if vectors:
            counts = word_tables.count_words(data, slice(None))
            self._unlabelled = word_tables.unlabelled_table(vectors, counts, data.labels)
        commonest = np.bincount(data.label_ids[data.label_ids >= 0]).argmax()
        code = word_tables.label_codes(data.labels)[commonest : commonest + 1]
        self._commonest = base.arrays["commonest"] if base else code

    def lexicon(self, tokens: NDArray[np.bool_]) -> CorpusFacts:
        return CorpusFacts(self._table(tokens), self._unlabelled, self._commonest.item())

    def arrays(self) -> Arrays:
        labelled = self._table(slice(None)).to_arrays("labelled")
        return labelled | self._unlabelled.to_arrays("unlabelled") | {"commonest": self._commonest}

    def _table(self, tokens: NDArray[np.bool_] | slice) -> WordTable:
        counts = word_tables.count_words(self._data, tokens)
        return self._labelled.extended(word_tables.labelled_table(counts, self._data.labels))


def _forbidding(transitions: Weights, states: States, setup: Setup) -> Weights:
    if transitions.shape != (len(states) + 1,) * 2:
        raise ValueError("the transitions do not fit the labels")
    return np.where(states.allowed(setup.allowed), transitions, np.float32(-np.inf))


def _start(n_features: int, states: States, base: Discriminative | None) -> tuple[Weights, Weights]:
    weights = np.zeros((n_features, len(states)), dtype=np.float32)
    transitions = np.zeros((len(states) + 1,) * 2, dtype=np.float32)
    if base:
        places, old = states.places_of(base.states), base.arrays["weights"]
        weights[: len(old), places] = old[:, : len(places)] * base.arrays["scale"]
        with_edge = [*places, len(states)]
        transitions[np.ix_(with_edge, with_edge)] = base.arrays["transitions"]
    return weights, transitions


def _descend(
    setup: Setup,
    states: States,
    data: Dataset,
    rows: NDArray[np.int32],
    weights: Weights,
    transitions: Weights,
    damping: Weights,
) -> tuple[Weights, Weights]:
    """Run AdaGrad, and give the weights averaged over the second half of the epochs."""
    options, masks = setup.options, np.ascontiguousarray(data.masks[:, states.labels])
    weights[:, states.n_labels :] -= weights[:, states.parents]
    trainer = Trainer(
        *(rows, data.gold_ids, masks, data.starts, weights, transitions),
        *(damping, options.rate, options.dropout, options.seed, states.parents.tolist()),
    )
    random = np.random.default_rng(options.seed)
    sums = np.zeros_like(weights), np.zeros_like(transitions)
    unaveraged = options.passes // 2
    for done in track(range(options.passes), "training", "passes"):
        order = random.permutation(len(data.starts) - 1).astype(np.int64)
        for start in range(0, len(order), _SENTENCES_PER_CALL):  # Lets Ctrl-C through.
            trainer.learn(order[start : start + _SENTENCES_PER_CALL])
        if done >= unaveraged:
            for total, current in zip(sums, (weights, transitions), strict=True):
                total += current
    for total in sums:
        total /= options.passes - unaveraged
    sums[0][:, states.n_labels :] += sums[0][:, states.parents]
    return sums


def _quantized(keys: Keys, weights: Weights) -> Arrays:
    """Round the weights to 8 bits, drop negligible features, and pad the rows for the emitter."""
    largest = np.maximum(weights.max(axis=1), -weights.min(axis=1))
    scale = max(float(largest.max(initial=0)), 1e-6) / 127
    kept = largest >= min(_LEAST_WEIGHT, scale * 10)
    n_labels = weights.shape[1]
    rows = np.zeros((kept.sum(), n_labels + -n_labels % ROW_MULTIPLE), dtype=np.int8)
    rows[:, :n_labels] = np.rint(weights[kept] / scale)
    return {"keys": keys[kept], "weights": rows, "scale": np.array([scale], dtype=np.float32)}
