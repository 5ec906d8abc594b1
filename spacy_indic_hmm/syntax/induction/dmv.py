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
    """[head tag, side, whether it has a dependent there yet, STOP or GO]"""
    order: Floats
    """[head tag, the side that it fills first]"""

    @classmethod
    def empty(cls, tags: int) -> "DMV":
        return cls(np.zeros((tags, 2, tags)), np.zeros((tags, 2, 2, 2)), np.zeros((tags, 2)))

    def weights(self, batch: SameLength) -> tuple[Floats, Floats, Floats]:
        """Look up the headed chart's arcs, valence and order."""
        return (
            self.attach.take(self._arc_cells(batch)),
            self.valence[batch.tags],
            self.order[batch.tags],
        )

    def add(self, batch: SameLength, arcs: Floats, valence: Floats, order: Floats) -> None:
        cells = self._arc_cells(batch).ravel()
        self.attach += np.bincount(cells, arcs.ravel(), self.attach.size).reshape(self.attach.shape)
        np.add.at(self.valence, batch.tags, valence)
        np.add.at(self.order, batch.tags, order)

    def normalised(self, first_side: int | None) -> "DMV":
        """The M step. Unless `first_side` fixes the order, it is learned for each tag."""
        smoothed = (table + SMOOTHING for table in (self.attach, self.valence, self.order))
        model = DMV(*(table / table.sum(axis=-1, keepdims=True) for table in smoothed))
        if first_side is not None:
            model.order[:] = np.arange(2) == first_side
        return model

    def log_prior(self) -> float:
        """The part of the objective that smoothing stands for."""
        tables = self.attach, self.valence, self.order[self.order > 0]
        return SMOOTHING * float(sum(np.log(table).sum() for table in tables))

    def _arc_cells(self, batch: SameLength) -> Ints:
        heads, size = batch.padded[:, :-1, None], len(self.attach)
        cells: Ints = (heads * 2 + (_offsets(batch.length) > 0)) * size + batch.tags[:, None, :]
        return cells


def harmonic_counts(batch: SameLength, bonus: Floats) -> tuple[Floats, Floats, Floats]:
    """Guess the first counts: a word picks its head in proportion to 1/distance."""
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
