"""How often each label occurs with each key: a number that stands for a word or a context."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.archive import Arrays
from spacy_indic_hmm.estimators.dataset import Keys


class Counts(NamedTuple):
    """One entry for each pair of key and label, sorted by key and then by label."""

    keys: Keys
    labels: NDArray[np.int32]
    counts: NDArray[np.float32]

    @classmethod
    def of(cls, keys: NDArray[Any], labels: NDArray[Any], counts: NDArray[Any]) -> "Counts":
        """Make a table from parallel arrays of `keys`, `labels` and `counts`, summing repeats."""
        order = np.lexsort((labels, keys))
        keys, labels = keys[order], labels[order]
        firsts = np.flatnonzero(_changes(keys) | _changes(labels))
        sums = np.add.reduceat(counts[order].astype(np.float64), firsts)
        return cls(
            keys[firsts].astype(np.uint64), labels[firsts].astype(np.int32), sums.astype(np.float32)
        )

    @classmethod
    def of_tokens(cls, ids: NDArray[Any], labels: NDArray[np.int32]) -> "Counts":
        """Count tokens by their `ids`, which are small numbers such as word numbers.

        `labels` has each token's label number. Tokens without a label (-1) are left out.
        """
        pairs, counts = np.unique(
            (ids.astype(np.int64) << 16 | labels)[labels >= 0], return_counts=True
        )
        return cls.of(pairs >> 16, pairs & 0xFFFF, counts)

    @classmethod
    def merged(cls, parts: Sequence["Counts"]) -> "Counts":
        """Add up the tables in `parts`."""
        return cls.of(*map(np.concatenate, zip(*parts, strict=True)))

    @classmethod
    def from_arrays(cls, arrays: Arrays, name: str) -> "Counts":
        """Read and check the table that `to_arrays` stored under `name` in a model's `arrays`."""
        counts = cls(*(arrays[f"{name}.{field}"] for field in cls._fields))
        if not counts.keys.shape == counts.labels.shape == counts.counts.shape:
            raise ValueError("the counts do not fit their keys")
        if not (np.isfinite(counts.counts) & (counts.counts > 0)).all():
            raise ValueError("a count is not a positive number")
        return counts

    def to_arrays(self, name: str) -> Arrays:
        """Give the arrays to save, each with `name` and a dot before its own name."""
        return {f"{name}.{field}": array for field, array in self._asdict().items()}

    def rekeyed(self, keys: Keys) -> "Counts":
        """Give the same counts under new `keys`, one for each entry. A key of 0 drops its entry."""
        present = keys != 0
        return Counts.of(keys[present], self.labels[present], self.counts[present])

    def by_key(self) -> tuple[Keys, NDArray[np.int64]]:
        """The distinct keys, and the index of each key's first entry, then the table's length."""
        firsts = np.flatnonzero(_changes(self.keys))
        return self.keys[firsts], np.append(firsts, len(self.keys)).astype(np.int64)

    def key_totals(self) -> NDArray[np.float32]:
        """For each entry, the count of its key with any label."""
        starts = self.by_key()[1]
        return np.repeat(np.add.reduceat(self.counts, starts[:-1]), np.diff(starts))


def _changes(values: NDArray[Any]) -> NDArray[np.bool_]:
    changes = np.ones(len(values), dtype=bool)
    changes[1:] = values[1:] != values[:-1]
    return changes
