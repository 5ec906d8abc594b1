"""What a detector knows of the languages that share one script."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Self

import numpy as np

from spacy_indic_hmm.archive import Arrays
from spacy_indic_hmm.spelling.packing import Numbers, pack_numbers, unpack_numbers

STEP = 0.2
"""Weights are stored as multiples of this, in one byte."""
MOST_PROFILES = 128
NAMES = ""
"""The language of a profile of names, which belong to every language and so speak for none."""


class Profile(NamedTuple):
    """One language in one script. Several profiles may have the same `language`."""

    language: str
    prior: float
    """The log of how likely the language is, before a word is read."""
    unseen: float
    """The log probability of a character that the language's text lacked."""


class Table(NamedTuple):
    """The weights of words and of character n-grams: one entry for each profile that has one.

    Entries are sorted by key. A word's weight is its log probability. The weights of a word's
    n-grams add up to the log probability of its spelling, above that of as many unseen characters.
    """

    profiles: tuple[Profile, ...]
    keys: Numbers
    """The 32-bit hash of each entry's word or n-gram."""
    owners: Numbers
    """The index of each entry's profile."""
    weights: Numbers

    @classmethod
    def of(cls, profile: Profile, weights: Mapping[int, float]) -> "Table":
        """Make the table of one `profile`, from its `weights` by key."""
        steps = np.rint(np.array(list(weights.values())) / STEP).clip(-127, 127)
        keys, owners = np.array(list(weights), np.int64), np.zeros(len(weights), np.uint8)
        return cls.joined([cls((profile,), keys, owners, steps.astype(np.int8))])

    @classmethod
    def joined(cls, tables: Sequence["Table"]) -> "Table":
        """Give one table with the profiles of all `tables`."""
        starts = np.cumsum([0, *(len(table.profiles) for table in tables)])
        owners = np.concatenate([x.owners + n for x, n in zip(tables, starts, strict=False)])
        keys = np.concatenate([table.keys for table in tables])
        weights = np.concatenate([table.weights for table in tables])
        order = np.argsort(keys, kind="stable")
        profiles = tuple(profile for table in tables for profile in table.profiles)
        return cls(profiles, keys[order], owners[order].astype(np.uint8), weights[order])

    def to_arrays(self) -> Arrays:
        """Give the entries, with each key once, as the gap from the key before it."""
        keys, sizes = np.unique(self.keys, return_counts=True)
        numbers = pack_numbers("keys", {"gaps": np.diff(keys, prepend=0), "sizes": sizes})
        return numbers | {"owners": self.owners, "weights": self.weights}

    @classmethod
    def from_arrays(cls, profiles: Iterable[Sequence[Any]], arrays: Arrays) -> Self:
        """Rebuild and check a table, from its `profiles` as JSON and the `arrays` it gave."""
        own = tuple(Profile(str(x), float(prior), float(unseen)) for x, prior, unseen in profiles)
        numbers = unpack_numbers("keys", arrays)
        owners, weights = arrays["owners"].astype(np.uint8), arrays["weights"].astype(np.int8)
        if not numbers["sizes"].sum() == len(owners) == len(weights):
            raise ValueError("a table's arrays do not fit each other")
        is_finite = np.isfinite([profile[1:] for profile in own]).all()
        if not (is_finite and owners.max(initial=0) < len(own) <= MOST_PROFILES):
            raise ValueError("a table's entries do not fit its languages")
        keys = np.repeat(np.cumsum(numbers["gaps"]) & 0xFFFFFFFF, numbers["sizes"])
        return cls(own, keys, owners, weights)
