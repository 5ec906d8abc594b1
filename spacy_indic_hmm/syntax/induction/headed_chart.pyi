import numpy as np
from numpy.typing import NDArray

_Floats = NDArray[np.float64]

def expect(
    arcs: _Floats, valence: _Floats, order: _Floats, spans: _Floats
) -> tuple[_Floats, _Floats, _Floats, _Floats, _Floats]: ...
def best(
    arcs: _Floats, valence: _Floats, order: _Floats, spans: _Floats
) -> tuple[NDArray[np.int64], NDArray[np.bool_]]: ...
