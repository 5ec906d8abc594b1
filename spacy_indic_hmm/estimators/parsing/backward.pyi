import numpy as np
from numpy.typing import NDArray

_Floats = NDArray[np.float32]

def gather(table: _Floats, rows: NDArray[np.int32]) -> _Floats: ...
def scatter(table: _Floats, rows: NDArray[np.int32], values: _Floats) -> None: ...
def unscan(block: _Floats, errors: _Floats, starts: NDArray[np.uintp]) -> _Floats: ...
def adam(
    weights: _Floats,
    gradients: _Floats,
    moments: _Floats,
    rows: NDArray[np.int64],
    rate: float,
    decay: float,
) -> None: ...
