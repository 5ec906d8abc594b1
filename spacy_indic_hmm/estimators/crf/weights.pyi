import numpy as np
from numpy.typing import NDArray

ROW_MULTIPLE: int

class WeightTable:
    def __init__(self, keys: NDArray[np.uint64], rows: NDArray[np.int8], scale: float) -> None: ...
