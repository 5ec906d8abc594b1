"""Inside-outside EM for DMV, CCM or their product."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from spacy_indic_hmm.syntax.induction import headed_chart, span_chart
from spacy_indic_hmm.syntax.induction.batches import Floats, SameLength
from spacy_indic_hmm.syntax.induction.ccm import CCM, Cells, splitting_odds
from spacy_indic_hmm.syntax.induction.dmv import DMV, harmonic_counts


@dataclass
class ExpectationMaximiser:
    """Trains a DMV, a CCM or both on `batches`.

    Each `step` updates the models that `start_dmv` and `start_ccm` have initialised. `tags` is how
    many tag numbers exist, `first_side` is as in `DMV.normalised`, and `guide_weight` is the
    `weight` of `SameLength.bonuses`.
    """

    batches: Sequence[SameLength]
    tags: int
    first_side: int | None
    guide_weight: float
    dmv: DMV | None = None
    ccm: CCM | None = None
    _cells: Sequence[Cells] = ()

    def start_dmv(self) -> None:
        counts = DMV.empty(self.tags)
        for batch in self.batches:
            counts.add(batch, *harmonic_counts(batch, batch.bonuses(self.guide_weight)[0]))
        self.dmv = counts.normalised(self.first_side)

    def start_ccm(self) -> None:
        counts = CCM.empty(self.tags, self.batches)
        self._cells = [counts.cells(batch) for batch in self.batches]
        for batch, cells in zip(self.batches, self._cells, strict=True):
            spans = batch.bonuses(self.guide_weight)[1] + splitting_odds(batch.length)
            counts.add(cells, span_chart.expect(spans)[1])
        self.ccm = counts.normalised()

    def step(self) -> float:
        """Make one pass of EM, and give the objective as it was before the pass.

        The objective is the log of the summed weight of all trees, guides' bonuses included, plus
        the log prior that smoothing implies. No pass can lower the objective.
        """
        objective = sum(model.log_prior() for model in (self.dmv, self.ccm) if model)
        dmv_counts = DMV.empty(self.tags)
        ccm_counts = self.ccm.zeroed() if self.ccm else None
        for number, batch in enumerate(self.batches):
            arcs, spans = batch.bonuses(self.guide_weight)
            if self.ccm:
                odds, without_nodes = self.ccm.weights(self._cells[number], batch.length)
                spans += odds
                objective += without_nodes
            if self.dmv:
                totals, *uses, chances = headed_chart.expect(
                    *headed_weights(self.dmv, batch, arcs), spans
                )
                dmv_counts.add(batch, *uses)
            else:
                totals, chances = span_chart.expect(spans)
            if ccm_counts:
                ccm_counts.add(self._cells[number], chances)
            objective += float(totals.sum())
        self.dmv = dmv_counts.normalised(self.first_side) if self.dmv else None
        self.ccm = ccm_counts.normalised() if ccm_counts else None
        return objective


def headed_weights(dmv: DMV, batch: SameLength, bonus: Floats) -> tuple[Floats, Floats, Floats]:
    """Give the weights that `dmv` has for `batch`, with the guides' log `bonus` on the arcs."""
    arcs, valence, order = dmv.weights(batch)
    return arcs * np.exp(bonus), valence, order
