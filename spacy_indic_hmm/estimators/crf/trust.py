"""How far adaptation trusts a base model: the more, the better the base labels the new corpus.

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
"""With this power, a base that is 90% right has about half of the most inertia."""


class Trust(NamedTuple):
    """Follows from the `accuracy` of the base's weights on the new corpus."""

    accuracy: float

    @classmethod
    def of(
        cls, weights: NDArray[np.float32], features: NDArray[np.int32], labels: NDArray[np.int32]
    ) -> Self:
        """Label a sample of tokens one by one. Each has a row of `features`, with -1 for none.

        `weights` has a column for each of the base's labels. A token with a new label says nothing
        about the base, and is passed over.
        """
        labelled = np.flatnonzero((labels >= 0) & (labels < weights.shape[1]))
        tokens = labelled[:: len(labelled) // _SAMPLE + 1]
        scores = np.zeros((len(tokens), weights.shape[1]), dtype=np.float32)
        for column in features[tokens].T:
            scores += weights[column] * (column >= 0)[:, None]
        return cls(float((scores.argmax(axis=1) == labels[tokens]).mean()) if len(tokens) else 1.0)

    @property
    def share(self) -> float:
        """What the base's weights are multiplied by, so that a few sentences can outweigh them."""
        return max(self.accuracy**2, _LEAST_SHARE)

    def damping(self, n_features: int) -> NDArray[np.float64]:
        """The more evidence the base had for a feature, the less new sentences may move it.

        Features lie in order of frequency, so by Zipf's law the evidence falls with the rank.
        """
        inertia = _LEAST_INERTIA + _MOST_INERTIA * self.accuracy**_INERTIA_POWER
        return inertia * n_features / np.arange(1, n_features + 1)
