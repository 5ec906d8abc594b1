"""How often each label goes with each key."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.archive import Arrays
from spacy_indic_hmm.estimators.dataset import Keys


class Counts(NamedTuple):
    """One entry for each pair of key and label, sorted by both."""

    keys: Keys
    labels: NDArray[np.int32]
    counts: NDArray[np.float32]

    @classmethod
    def of(cls, keys: NDArray[Any], labels: NDArray[Any], counts: NDArray[Any]) -> "Counts":
        """Add up the counts of equal pairs."""
        order = np.lexsort((labels, keys))
        keys, labels = keys[order], labels[order]
        firsts = np.flatnonzero(_changes(keys) | _changes(labels))
        sums = np.add.reduceat(counts[order].astype(np.float64), firsts)
        return cls(
            keys[firsts].astype(np.uint64), labels[firsts].astype(np.int32), sums.astype(np.float32)
        )

    @classmethod
    def of_tokens(cls, ids: NDArray[Any], labels: NDArray[np.int32]) -> "Counts":
        """Count tokens by a small number, such as their word's. Those without a label are left."""
        pairs, counts = np.unique(
            (ids.astype(np.int64) << 16 | labels)[labels >= 0], return_counts=True
        )
        return cls.of(pairs >> 16, pairs & 0xFFFF, counts)

    @classmethod
    def merged(cls, parts: Sequence["Counts"]) -> "Counts":
        return cls.of(*map(np.concatenate, zip(*parts, strict=True)))

    @classmethod
    def from_arrays(cls, arrays: Arrays, name: str) -> "Counts":
        counts = cls(*(arrays[f"{name}.{field}"] for field in cls._fields))
        if not counts.keys.shape == counts.labels.shape == counts.counts.shape:
            raise ValueError("the counts do not fit their keys")
        if not (np.isfinite(counts.counts) & (counts.counts > 0)).all():
            raise ValueError("a count is not a positive number")
        return counts

    def to_arrays(self, name: str) -> Arrays:
        return {f"{name}.{field}": array for field, array in self._asdict().items()}

    def rekeyed(self, keys: Keys) -> "Counts":
        """The same counts under other keys, one an entry. Entries whose key is 0 are dropped."""
        present = keys != 0
        return Counts.of(keys[present], self.labels[present], self.counts[present])

    def by_key(self) -> tuple[Keys, NDArray[np.int64]]:
        """The distinct keys, and where each one's entries start and the last one's end."""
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
