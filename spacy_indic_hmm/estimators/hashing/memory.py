"""Arrays aligned to the processor's cache lines, for tables that are read at scattered places."""

import math
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

_CACHE_LINE = 64


def aligned_zeros(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """Give an array of zeros, of this `shape` and `dtype`, that starts at a cache line.

    Its rows then straddle fewer cache lines. NumPy allocates the memory, so it can get huge pages.
    """
    return _aligned(np.zeros, shape, dtype)


def aligned_empty(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """Do `aligned_zeros`, but leave the memory untouched until it is written."""
    return _aligned(np.empty, shape, dtype)


def _aligned(make: Any, shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    size = math.prod(shape) * np.dtype(dtype).itemsize
    memory: NDArray[np.uint8] = make(size + _CACHE_LINE, dtype=np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + size].view(dtype).reshape(shape)


def aligned(array: NDArray[Any]) -> NDArray[Any]:
    """Give a copy of `array` that starts at a cache line."""
    copy = aligned_empty(array.shape, array.dtype)
    copy[...] = array
    return copy
