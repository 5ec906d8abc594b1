"""The paired bootstrap over sentences (Berg-Kirkpatrick, Burkett and Klein 2012)."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.corpus.layers.outcomes import Outcome

SAMPLES = 10_000
_BATCH = 100
_ROUNDING = 1e-12


class Difference(NamedTuple):
    """The difference between two systems' scores, with its confidence interval and p-value."""

    difference: float
    """The second system's score minus the first's."""
    low: float
    high: float
    """The ends of the 95% interval."""
    p_value: float
    """How often chance alone gives a gap as wide, in either direction."""


def paired_bootstrap(first: Outcome, second: Outcome, seed: int = 0) -> Difference:
    """Compare the `first` and `second` systems' outcomes, which must be on the same sentences.

    `seed` seeds the resampling, so the same inputs always give the same result.
    """
    counts = np.hstack([np.array(x.by_sentence(), np.int64) for x in (first, second)])
    counts = counts[counts.any(axis=1)]
    # Sentences with equal counts are interchangeable, so it is enough to draw how many of each.
    kinds, sizes = np.unique(counts, axis=0, return_counts=True)
    if not len(kinds):
        return Difference(0, 0, 0, 1)
    draw = np.random.default_rng(seed).multinomial
    batches = (draw(len(counts), sizes / len(counts), _BATCH) for _ in range(SAMPLES // _BATCH))
    gaps = np.concatenate([_gap(batch @ kinds) for batch in batches])
    gap = float(_gap(counts.sum(axis=0)))
    as_wide = int((np.abs(gaps - gap) >= abs(gap) - _ROUNDING).sum())
    low, high = np.quantile(gaps, [0.025, 0.975]).tolist()
    return Difference(gap, low, high, (as_wide + 1) / (SAMPLES + 1))


def _gap(totals: NDArray[Any]) -> NDArray[np.float64]:
    scores = totals[..., 0::2] / np.maximum(totals[..., 1::2], 1)
    return np.asarray(scores[..., 1] - scores[..., 0])
