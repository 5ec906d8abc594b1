"""The classic HMM: P(label | labels before) times P(word | label), both from counts."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from spacy_indic_hmm.archive import Arrays
from spacy_indic_hmm.estimators.counts import Counts
from spacy_indic_hmm.estimators.dataset import Dataset, Keys
from spacy_indic_hmm.estimators.estimator import Estimator, Hints, Setup
from spacy_indic_hmm.estimators.features.attributes import NAMES, describer
from spacy_indic_hmm.estimators.hashing.keys import combine, hash_text
from spacy_indic_hmm.estimators.hmm import ngrams
from spacy_indic_hmm.estimators.hmm.emitter import CountedEmitter

_RARE = 3
"""Unknown words are like those seen at most this often (Brants has 10)."""
_NEW_SHARE = 0.25
"""When adapting, the new counts are scaled up towards this share of the base model's total."""
_MOST_BOOST = 10


class Link(NamedTuple):
    """One step of the smoothing chain that `emitter.pyx` describes.

    Labels are counted by the word attributes in `sources`, hashed together with `seed`. `pull` is
    how many observations the previous step's estimate is worth. With `rare_only`, only rare words
    are counted.
    """

    seed: int
    sources: tuple[int, ...]
    pull: float
    rare_only: bool

    def keys(self, rows: Keys) -> Keys:
        """Give this link's key for each of `rows` of attributes, or 0 if an attribute is absent."""
        return combine(self.seed, [rows[:, source] for source in self.sources])


def _link(names: str, pull: float, *, rare_only: bool) -> Link:
    sources = tuple((*NAMES, "column").index(name) for name in names.split())
    return Link(hash_text(names), sources, pull, rare_only)


_WORD = _link("word", 2, rare_only=False)
_CHAIN = (
    _link("shape column", 1, rare_only=True),
    *(_link(f"suffix{n} case column", 6, rare_only=True) for n in range(1, 9)),
    _link("spelling skeleton", 0.5, rare_only=False),
    _WORD,
    _link("word case column", 2, rare_only=False),
)


class Generative(Estimator):
    """An HMM after TnT (Brants 2000).

    `setup` has the labels and the smoothing options. `arrays` holds counts rather than
    probabilities, so that the model can be adapted by adding to them.
    """

    def __init__(self, setup: Setup, arrays: Arrays) -> None:
        self.setup, self.arrays = setup, arrays
        options, n_labels = setup.options, len(setup.labels)
        trigrams, emissions = (Counts.from_arrays(arrays, n) for n in ("trigrams", "emissions"))
        self.transitions = ngrams.transitions(trigrams, n_labels, options, setup.allowed)
        real = trigrams.labels != ngrams.EDGE
        self.totals = np.bincount(trigrams.labels[real], trigrams.counts[real], n_labels) + 1e-9
        if len(self.totals) != n_labels:
            raise ValueError("a label is out of range")
        n_words, n_singletons = arrays["vocabulary"]
        self.describer = describer(setup.keys)
        self.emitter = CountedEmitter(
            self.describer,
            _CHAIN,
            emissions,
            self.totals,
            options.epsilon if options.smoothing == "add-epsilon" else 0,
            n_words,
            (n_singletons + 1) / (self.totals.sum() + 2),
        )
        self.lattice = self.emitter.lattice

    @classmethod
    def train(cls, setup: Setup, data: Dataset, base: Self | None, hints: Hints) -> Self:
        return cls(setup, count(data, base))

    def knows(self, words: Sequence[str]) -> list[bool]:
        keys = _WORD.keys(self.describer.describe(words))
        return [bool(row >= 0) for row in self.emitter.keys.find(keys)]


def count(data: Dataset, base: Estimator | None) -> Arrays:
    """Count the emissions and label trigrams in `data`, and add those of any `base` model."""
    rows, row_ids = observations(data)
    pairs = Counts.of_tokens(row_ids, data.label_ids)
    rows = rows[pairs.keys]
    _, words = np.unique(_WORD.keys(rows), return_inverse=True)
    frequencies = np.bincount(words, pairs.counts)
    rare = frequencies[words] <= _RARE
    links = [pairs.rekeyed(link.keys(rows) * (rare | (not link.rare_only))) for link in _CHAIN]
    tables = {"emissions": Counts.merged(links), "trigrams": ngrams.count_trigrams(data)}
    vocabulary = np.array([len(frequencies), (frequencies == 1).sum()], dtype=np.float64)
    if base:
        vocabulary = np.maximum(vocabulary, base.arrays["vocabulary"])
        tables = {name: added(base.arrays, name, new) for name, new in tables.items()}
    arrays: Arrays = {"vocabulary": vocabulary}
    for name, table in tables.items():
        arrays |= table.to_arrays(name)
    return arrays


def added(base: Arrays, name: str, new: Counts) -> Counts:
    """Add the `new` counts to the table `name` in the arrays of a `base` model.

    Few new counts are scaled up, by at most `_MOST_BOOST`, so that the old ones do not swamp them.
    """
    old = Counts.from_arrays(base, name)
    boost = np.clip(_NEW_SHARE * old.counts.sum() / new.counts.sum(), 1, _MOST_BOOST)
    return Counts.merged([old, new._replace(counts=new.counts * boost)])


def observations(data: Dataset) -> tuple[Keys, np.ndarray]:
    """Give a row of attributes for each distinct observation in `data`, and each token's row.

    An observation is a word with its value in the column, if there is one. The hash of that value
    is the last entry of the row.
    """
    if not data.columns:
        blank = np.full((len(data.attributes), 1), hash_text(None), dtype=np.uint64)
        return np.hstack([data.attributes, blank]), data.word_ids
    (column,) = data.columns.values()
    values, value_ids = np.unique(column, return_inverse=True)
    pairs, ids = np.unique(
        data.word_ids.astype(np.int64) * len(values) + value_ids, return_inverse=True
    )
    words, value_ids = np.divmod(pairs, len(values))
    return np.column_stack([data.attributes[words], values[value_ids]]), ids
