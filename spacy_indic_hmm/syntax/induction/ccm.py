"""The constituent-context model (Klein and Manning 2004, section 4).

Every span, empty ones too, emits its yield (its tags) and its context (the tag on either side),
from one distribution if the span is a node of the tree (a constituent) and from another if not.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import numpy as np

from spacy_indic_hmm.estimators.dataset import Keys
from spacy_indic_hmm.syntax.induction.batches import Floats, Ints, SameLength

SMOOTHING = np.array([[2.0], [8.0]])
"""Added to the counts of each yield and context as a node, and as a non-node: Klein's values."""

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


class Cells(NamedTuple):
    """Each span's column in the model's table of `yields` and in its table of `contexts`.

    Both arrays are indexed [sentence, span], with spans in the order of `np.triu_indices`.
    """

    yields: Ints
    contexts: Ints


@dataclass
class CCM:
    """Two tables of counts or, once `normalised`, of log probabilities.

    In both tables, row 0 is for spans that are nodes, and row 1 is for all other spans.
    """

    keys: Keys
    """The hashes of the yields seen in training, sorted."""
    yields: Floats
    """A column for each key, and a last one for all other yields."""
    contexts: Floats
    """[row, tag before, tag after]"""

    @classmethod
    def empty(cls, tags: int, batches: Sequence[SameLength]) -> "CCM":
        """Make zero counts for the yields in `batches`. `tags` is how many tag numbers exist."""
        keys = np.unique(np.concatenate([np.unique(_hashes(batch)) for batch in batches]))
        return cls(keys, np.zeros((2, len(keys) + 1)), np.zeros((2, tags, tags)))

    def zeroed(self) -> "CCM":
        return CCM(self.keys, np.zeros_like(self.yields), np.zeros_like(self.contexts))

    def cells(self, batch: SameLength) -> Cells:
        """Find the table columns for the yield and the context of every span in `batch`."""
        hashes = _hashes(batch)
        found = np.searchsorted(self.keys, hashes)
        found[self.keys.take(found, mode="clip") != hashes] = len(self.keys)
        starts, ends = _spans(batch.length)
        before, after = batch.padded[:, starts], batch.padded[:, ends + 1]
        return Cells(found, before * self.contexts.shape[1] + after)

    def weights(self, cells: Cells, n: int) -> tuple[Floats, float]:
        """Give each span's log odds of being a node, indexed [sentence, start, end].

        `cells` locates the spans of a batch whose sentences have `n` words. The second result is
        the log probability of the whole batch if no span were a node.
        """
        node, other = self.yields[:, cells.yields] + self.contexts.reshape(2, -1)[:, cells.contexts]
        odds = np.zeros((len(node), n + 1, n + 1))
        odds[:, *_spans(n)] = node - other
        return odds, float(other.sum())

    def add(self, cells: Cells, chances: Floats) -> None:
        """Add expected counts for the spans that `cells` locates.

        `chances[sentence, start, end]` is each span's probability of being a node.
        """
        as_node = chances[:, *_spans(chances.shape[1] - 1)].ravel()
        for table, columns in zip((self.yields, self.contexts.reshape(2, -1)), cells, strict=True):
            np.add.at(table[0], columns.ravel(), as_node)
            np.add.at(table[1], columns.ravel(), 1 - as_node)

    def normalised(self) -> "CCM":
        """The M step: turn the counts into smoothed log probabilities."""
        return replace(self, yields=_log_shares(self.yields), contexts=_log_shares(self.contexts))

    def log_prior(self) -> float:
        """Give the log prior that smoothing implies, which is a term of EM's objective."""
        tables = self.yields, self.contexts.reshape(2, -1)
        return float(sum((SMOOTHING * table).sum() for table in tables))


def splitting_odds(n: int) -> Floats:
    """Give the log span weights that initialise EM, for a sentence of `n` words.

    They describe trees that are made by splitting at uniformly random points. Uniform weights over
    trees would favour balanced trees.
    """
    starts, ends = np.indices((n + 1, n + 1))
    odds: Floats = -np.log(np.maximum(ends - starts - 1, 1))
    return odds


def _log_shares(counts: Floats) -> Floats:
    smoothed = counts.reshape(2, -1) + SMOOTHING
    shares: Floats = np.log(smoothed / smoothed.sum(axis=1, keepdims=True))
    return shares.reshape(counts.shape)


@cache
def _spans(n: int) -> tuple[Ints, Ints]:
    starts, ends = np.triu_indices(n + 1)
    return starts, ends


def _hashes(batch: SameLength) -> Keys:
    """Hash every span's tags. Saved models store these hashes, so a change breaks them."""
    size, n = batch.tags.shape
    hashes = np.zeros((size, n + 1, n + 1), np.uint64)
    for end, tags in enumerate(batch.tags.T.astype(np.uint64), 1):
        mixed = (hashes[:, :end, end - 1] + tags[:, None]) * _MULTIPLIER
        hashes[:, :end, end] = mixed ^ (mixed >> np.uint64(32))
    return hashes[:, *_spans(n)]
