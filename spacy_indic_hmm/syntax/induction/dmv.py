"""The dependency model with valence (Klein and Manning 2004, section 3)."""

from dataclasses import dataclass

import numpy as np

from spacy_indic_hmm.syntax.induction.batches import Floats, Ints, SameLength

LEFT, RIGHT = 0, 1
STOP, GO = 0, 1

SMOOTHING = 0.1
"""Added to every count, so that any sequence of tags has a parse."""


@dataclass
class DMV:
    """Three tables of counts or, once `normalised`, of probabilities along the last axis."""

    attach: Floats
    """[head tag, side, dependent's tag]. The root is the tag EDGE, left of the first word."""
    valence: Floats
    """[head tag, side, whether the head has a dependent on that side yet, STOP or GO]"""
    order: Floats
    """[head tag, the side on which the head takes its dependents first]"""

    @classmethod
    def empty(cls, tags: int) -> "DMV":
        """Make tables of zero counts. `tags` is how many tag numbers exist."""
        return cls(np.zeros((tags, 2, tags)), np.zeros((tags, 2, 2, 2)), np.zeros((tags, 2)))

    def weights(self, batch: SameLength) -> tuple[Floats, Floats, Floats]:
        """Look up the arc, valence and order weights of `batch`, as `headed_chart` takes them."""
        return (
            self.attach.take(self._arc_cells(batch)),
            self.valence[batch.tags],
            self.order[batch.tags],
        )

    def add(self, batch: SameLength, arcs: Floats, valence: Floats, order: Floats) -> None:
        """Add the expected counts of the words in `batch` to the counts of their tags.

        `arcs`, `valence` and `order` hold those counts, in the shapes that `weights` gives.
        """
        cells = self._arc_cells(batch).ravel()
        self.attach += np.bincount(cells, arcs.ravel(), self.attach.size).reshape(self.attach.shape)
        np.add.at(self.valence, batch.tags, valence)
        np.add.at(self.order, batch.tags, order)

    def normalised(self, first_side: int | None) -> "DMV":
        """The M step: turn the counts into smoothed probabilities.

        `first_side`, LEFT or RIGHT, is the side on which every head takes dependents first. If it
        is None, that side is learned for each tag.
        """
        smoothed = (table + SMOOTHING for table in (self.attach, self.valence, self.order))
        model = DMV(*(table / table.sum(axis=-1, keepdims=True) for table in smoothed))
        if first_side is not None:
            model.order[:] = np.arange(2) == first_side
        return model

    def log_prior(self) -> float:
        """Give the log prior that smoothing implies, which is a term of EM's objective."""
        tables = self.attach, self.valence, self.order[self.order > 0]
        return SMOOTHING * float(sum(np.log(table).sum() for table in tables))

    def _arc_cells(self, batch: SameLength) -> Ints:
        heads, size = batch.padded[:, :-1, None], len(self.attach)
        cells: Ints = (heads * 2 + (_offsets(batch.length) > 0)) * size + batch.tags[:, None, :]
        return cells


def harmonic_counts(batch: SameLength, bonus: Floats) -> tuple[Floats, Floats, Floats]:
    """Give initial arc, valence and order counts for `batch`, as `DMV.add` takes them.

    A word picks its head in proportion to 1/distance. `bonus` holds the log weights that the guides
    add to the arcs.
    """
    n = batch.length
    offsets = _offsets(n)
    arcs = np.divide(1, abs(offsets), out=np.zeros(offsets.shape), where=offsets != 0)
    arcs[0] = arcs[1:].sum(axis=0) / (n - 1) if n > 1 else 1  # Each word is the root one time in n.
    arcs = arcs * np.exp(bonus)
    arcs /= arcs.sum(axis=1, keepdims=True)
    valence = np.empty((len(arcs), n, 2, 2, 2))
    for side, on_side in (LEFT, offsets < 0), (RIGHT, offsets > 0):
        chances = (arcs * on_side)[:, 1:]
        none = (1 - chances).prod(axis=-1)
        valence[:, :, side, 0, STOP] = none
        valence[:, :, side, 0, GO] = valence[:, :, side, 1, STOP] = 1 - none
        valence[:, :, side, 1, GO] = chances.sum(axis=-1) - (1 - none)
    return arcs, valence, np.full((len(arcs), n, 2), 0.5)


def _offsets(n: int) -> Ints:
    """[head, dependent]: how far the dependent lies to the right."""
    return np.arange(1, n + 1) - np.arange(n + 1)[:, None]
