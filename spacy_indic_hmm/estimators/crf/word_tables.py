"""What labelled and unlabelled text say about each word: the tables of a `CorpusFacts`."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.archive import Arrays
from spacy_indic_hmm.estimators.counts import Counts
from spacy_indic_hmm.estimators.dataset import Dataset, Keys
from spacy_indic_hmm.estimators.features.attributes import NAMES
from spacy_indic_hmm.estimators.hashing.keys import KeyTable, combine, hash_texts
from spacy_indic_hmm.estimators.vectors.word_vectors import WordVectors

_CLASS_SHARE = 0.02
"""A word's ambiguity class holds the labels with at least this share of its tokens."""
_RARE = 2
_RIDGE = 1.0


class WordTable(NamedTuple):
    """A row of `values` for each word, by the hash in `keys`."""

    keys: Keys
    values: NDArray[np.uint32]

    @classmethod
    def empty(cls) -> "WordTable":
        return cls(np.zeros(0, dtype=np.uint64), np.zeros((0, 2), dtype=np.uint32))

    @classmethod
    def from_arrays(cls, arrays: Arrays, name: str) -> "WordTable":
        """Read the table that `to_arrays` stored under `name` in a model's `arrays`."""
        return cls(arrays[f"{name}.keys"], arrays[f"{name}.values"])

    def to_arrays(self, name: str) -> Arrays:
        """Give the arrays to save, each with `name` and a dot before its own name."""
        return {f"{name}.keys": self.keys, f"{name}.values": self.values}

    def extended(self, other: "WordTable") -> "WordTable":
        """Give this table, extended by the words that only `other` has."""
        new = KeyTable(self.keys).find(other.keys) < 0
        return WordTable(
            np.concatenate([self.keys, other.keys[new]]),
            np.concatenate([self.values, other.values[new]]),
        )


def label_codes(labels: Sequence[str]) -> NDArray[np.uint32]:
    """Hash each of `labels` to a code, which stays the same when a model gains labels."""
    return _code(hash_texts(labels))


def count_words(data: Dataset, chosen: NDArray[np.bool_] | slice) -> Counts:
    """Count the labels of the tokens of `data` that the mask or slice `chosen` selects.

    Each token is counted under its word and, if it is roman, also under the key that the word's
    spellings share.
    """
    pairs = Counts.of_tokens(data.word_ids[chosen], data.label_ids[chosen])
    return Counts.merged([pairs.rekeyed(keys[pairs.keys]) for keys in word_keys(data.attributes)])


def labelled_table(counts: Counts, labels: Sequence[str]) -> WordTable:
    """Give each word's ambiguity class (the labels that it takes) and its likeliest label.

    `counts` comes from `count_words`, and `labels` names the label numbers in it.
    """
    keys, starts = counts.by_key()
    codes = label_codes(labels)[counts.labels].astype(np.uint64)
    totals = counts.key_totals()
    members = np.add.reduceat(codes * (counts.counts >= _CLASS_SHARE * totals), starts[:-1])
    likeliest = codes[np.lexsort((-counts.counts, counts.keys))[starts[:-1]]]
    rare = (totals[starts[:-1]] <= _RARE).astype(np.uint64)
    classes = _code(combine(1, [members + rare + np.uint64(1), likeliest]))
    return WordTable(keys, np.column_stack([classes, likeliest]).astype(np.uint32))


def unlabelled_table(vectors: WordVectors, counts: Counts, labels: Sequence[str]) -> WordTable:
    """Give a table of what unlabelled text suggests about each word that has one of the `vectors`.

    A row holds the likeliest label of the nearest labelled word, the label that the word's vector
    predicts, and the word's clusters. `counts` comes from `count_words`, and `labels` names the
    label numbers in it. The table is empty if fewer than two labelled words have a vector.
    """
    keys, starts = counts.by_key()
    shares = np.zeros((len(keys), len(labels)), dtype=np.float32)
    shares[np.repeat(np.arange(len(keys)), np.diff(starts)), counts.labels] = (
        counts.counts / counts.key_totals()
    )
    rows = KeyTable(keys).find(vectors.keys)
    known = np.flatnonzero(rows >= 0)
    if len(known) < 2:
        return WordTable.empty()
    codes, shares = label_codes(labels), shares[rows[known]]
    nearest = codes[shares.argmax(axis=1)[vectors.nearest(known)]]
    guesses = _guess(vectors.matrix, known, shares, codes)
    values = np.column_stack([nearest, guesses, vectors.clusters + 4])
    return WordTable(vectors.keys, values.astype(np.uint32))


def _guess(
    matrix: NDArray[np.float32],
    known: NDArray[np.intp],
    shares: NDArray[np.float32],
    codes: NDArray[np.uint32],
) -> NDArray[np.uint32]:
    """Regress label shares on the vectors, and code each word's top label and its strength."""
    inputs = np.column_stack([matrix, np.ones(len(matrix), dtype=np.float32)])
    seen = inputs[known]
    gram = seen.T @ seen + _RIDGE * np.eye(inputs.shape[1], dtype=np.float32)
    predicted = inputs @ np.linalg.solve(gram, seen.T @ shares)
    strength = np.clip(predicted.max(axis=1) * 5, 0, 4).astype(np.uint32)
    result: NDArray[np.uint32] = codes[predicted.argmax(axis=1)] + strength
    return result


def word_keys(rows: Keys) -> tuple[Keys, Keys]:
    """From `rows` of attributes, give each word's own key and the key that its spellings share.

    The second key is 0 for a word that is not roman.
    """
    word, spelling, skeleton = (rows[:, NAMES.index(n)] for n in ("word", "spelling", "skeleton"))
    return word, combine(1, [spelling * (skeleton != 0)])


def _code(keys: Keys) -> NDArray[np.uint32]:
    """Shorten keys, keeping clear of the small values that stand for edges and unknown words."""
    return (keys >> np.uint64(34)).astype(np.uint32) + np.uint32(16)
