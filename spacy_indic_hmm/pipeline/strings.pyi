from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

def strings_of(keys: NDArray[np.uint64], look_up: Callable[[int], str]) -> list[str]: ...
