"""The states of a CRF: one for each label, and then one for each chosen pair of labels.

The last word of a compound proper noun is not like a proper noun of one word, though both are NNP.
A state for "NNP after NNPC" lets the CRF features tell the two apart, which a transition alone
cannot. The weights of such a pair state are learned as differences from those of its second label.
They mean nothing unless the first label precedes, so in pruning a pair state never counts as a
token's best.
"""

import numpy as np
from numpy.typing import NDArray

Pairs = NDArray[np.int32]
"""Rows of two label numbers: the previous token's label, and the current token's."""

NO_PAIRS: Pairs = np.zeros((0, 2), dtype=np.int32)
_HEAD_START = 3.0


class States:
    """Numbers the states for `n_labels` labels and these (previous, current) `pairs`."""

    def __init__(self, n_labels: int, pairs: Pairs) -> None:
        if pairs.shape[1:] != (2,) or len(pairs) > 2 * n_labels:
            raise ValueError("the states do not fit the labels")
        if not ((pairs >= 0) & (pairs < n_labels)).all():
            raise ValueError("a label is out of range")
        self.n_labels, self.pairs, self.parents = n_labels, pairs, pairs[:, 1]
        self.labels = np.concatenate([np.arange(n_labels), self.parents]).astype(np.int32)
        """Each state's label."""

    def __len__(self) -> int:
        return len(self.labels)

    def allowed(self, by_label: NDArray[np.bool_] | None) -> NDArray[np.bool_]:
        """Which state may follow which, so that each sequence of labels has just one path.

        `by_label` says which label may follow which, or is None to allow any order. In that table
        and in the result, the last row and column stand for the sentence's edges.
        """
        labels = np.append(self.labels, [self.n_labels])
        allowed = np.ones((len(labels),) * 2, bool)
        if by_label is not None:
            allowed &= by_label[np.ix_(labels, labels)]
        for state, (before, own) in enumerate(self.pairs.tolist(), self.n_labels):
            allowed[labels != before, state] = allowed[labels == before, own] = False
        return allowed

    def with_head_start(self, transitions: NDArray[np.float32]) -> NDArray[np.float32]:
        """Give `transitions` with a bonus into a pair's first label, undone at the next step.

        No path's total changes. But a pair earns much of its score at its second word, and without
        the bonus a narrow beam would drop the path before then.
        """
        loans = np.append(np.isin(self.labels, self.pairs[:, 0]), [False]) * _HEAD_START
        return np.asarray(transitions + loans - loans[:, None], dtype=np.float32)

    def places_of(self, old: "States") -> list[int]:
        """Give the new number of each state of `old`, which has our pairs but fewer labels."""
        return [*range(old.n_labels), *range(self.n_labels, len(self))]
