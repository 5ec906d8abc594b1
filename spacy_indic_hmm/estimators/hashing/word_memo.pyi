from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

class WordMemo:
    def __init__(self, function: Callable[[str, int], int], size: int = ...) -> None: ...
    def map(
        self, sentences: list[list[str]], labels: NDArray[np.int32], fixed: NDArray[np.int32]
    ) -> NDArray[np.int32]: ...
