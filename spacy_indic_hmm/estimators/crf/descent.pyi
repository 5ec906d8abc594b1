from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

class Trainer:
    def __init__(
        self,
        features: NDArray[np.int32],
        gold: NDArray[np.int32],
        masks: NDArray[np.uint8],
        starts: NDArray[np.int64],
        weights: NDArray[np.float32],
        transitions: NDArray[np.float32],
        damping: NDArray[np.float32],
        rate: float,
        dropout: float,
        seed: int,
        parents: Sequence[int] = ...,
    ) -> None: ...
    def learn(self, sentences: NDArray[np.int64]) -> None: ...
