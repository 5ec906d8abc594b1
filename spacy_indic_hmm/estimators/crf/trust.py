"""How far adaptation trusts a base model: the better it labels the new corpus, the further.

The constants were chosen on treebanks of Kangri, Sindhi, Marathi, Tamil and Hindi and on Hinglish
posts, with 30 and with 200 training sentences.
"""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

_SAMPLE = 5_000
_LEAST_SHARE = 0.5
_LEAST_INERTIA, _MOST_INERTIA = 0.01, 0.3
_INERTIA_POWER = 8
"""With this power, a base model that is 90% right gets about half of `_MOST_INERTIA`."""


class Trust(NamedTuple):
    """The trust in a base model, which follows from its `accuracy` on the new corpus."""

    accuracy: float

    @classmethod
    def of(
        cls, weights: NDArray[np.float32], features: NDArray[np.int32], labels: NDArray[np.int32]
    ) -> Self:
        """Measure the base model's accuracy on a sample of tokens, without using transitions.

        `weights` has a row for each CRF feature and a column for each of the base model's labels.
        `features` has each token's row numbers in `weights`, with -1 for none, and `labels` has
        each token's gold label number. A token with a new label says nothing about the base model,
        and is skipped.
        """
        labelled = np.flatnonzero((labels >= 0) & (labels < weights.shape[1]))
        tokens = labelled[:: len(labelled) // _SAMPLE + 1]
        scores = np.zeros((len(tokens), weights.shape[1]), dtype=np.float32)
        for column in features[tokens].T:
            scores += weights[column] * (column >= 0)[:, None]
        return cls(float((scores.argmax(axis=1) == labels[tokens]).mean()) if len(tokens) else 1.0)

    @property
    def share(self) -> float:
        """The factor for the base model's weights, so that a few sentences can outweigh them."""
        return max(self.accuracy**2, _LEAST_SHARE)

    def damping(self, n_features: int) -> NDArray[np.float64]:
        """Give what to add to AdaGrad's initial sum of squares for each of the base's `n_features`.

        The more evidence the base model had for a feature, the less new sentences may change its
        weights. Features are in order of frequency, so by Zipf's law the evidence falls with rank.
        """
        inertia = _LEAST_INERTIA + _MOST_INERTIA * self.accuracy**_INERTIA_POWER
        return inertia * n_features / np.arange(1, n_features + 1)
