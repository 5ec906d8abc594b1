"""Batches of tag sequences of equal length, so that NumPy and the charts take many at once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.syntax.induction.guides import Guide

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

EDGE, UNSEEN, FIRST_TAG = 0, 1, 2
"""Tag numbers. EDGE is both the root and the padding at either end of a sentence.

UNSEEN stands for any tag that was not seen in training. Real tags count from FIRST_TAG.
"""

_CELLS_IN_A_BATCH = 200_000


@dataclass
class SameLength:
    """A batch with a row of `tags` for each sequence, and each row's guide tree if it has one."""

    places: list[int]
    """Each row's index in the original list of sequences."""
    tags: Ints
    guides: list[Guide | None]

    @property
    def length(self) -> int:
        return int(self.tags.shape[1])

    @cached_property
    def padded(self) -> Ints:
        return np.pad(self.tags, [(0, 0), (1, 1)], constant_values=EDGE)

    def bonuses(self, weight: float) -> tuple[Floats, Floats]:
        """Give the log weights that the guides add to arcs and to spans.

        `weight` is the bonus for an arc of the guide, and the penalty for a span that crosses one
        of the guide's brackets. The arrays are indexed [row, head, dependent] and [row, start,
        end].
        """
        size, n = self.tags.shape
        arcs, spans = np.zeros((size, n + 1, n)), np.zeros((size, n + 1, n + 1))
        for row, guide in enumerate(self.guides):
            if guide is not None:
                guide.mark(arcs[row], spans[row], weight)
        return arcs, spans


def batched(sequences: Sequence[list[int]], guides: Sequence[Guide | None]) -> Iterator[SameLength]:
    """Group `sequences` of tag numbers by length. `guides` has a guide or None for each one."""
    by_length = defaultdict(list)
    for place, tags in enumerate(sequences):
        by_length[len(tags)].append(place)
    for length, places in sorted(by_length.items()):
        size = max(1, _CELLS_IN_A_BATCH // length**2)
        for start in range(0, len(places), size):
            rows = places[start : start + size]
            stacked = np.array([sequences[place] for place in rows], np.int64)
            yield SameLength(rows, stacked, [guides[place] for place in rows])
