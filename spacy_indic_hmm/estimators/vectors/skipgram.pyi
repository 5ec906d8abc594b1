import numpy as np
from numpy.typing import NDArray

NOISE_WORDS: int

def learn(
    text: NDArray[np.int32],
    noise: NDArray[np.int32],
    words: NDArray[np.float32],
    contexts: NDArray[np.float32],
    rate: float,
) -> None: ...
