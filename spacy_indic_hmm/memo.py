"""A function's results as a dict, for loops where even a cached call is too slow."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")

_LONGEST_KEY = 100


class Memo(dict[K, V]):
    """A dict in which `memo[key]` is `function(key)`, computed on first use.

    Memory is bounded: the memo is emptied when it has `size` entries, and very long strings are not
    kept as keys.
    """

    def __init__(self, function: Callable[[K], V], size: int = 50_000) -> None:
        self._function, self._size = function, size

    def __missing__(self, key: K) -> V:
        value = self._function(key)
        if len(self) >= self._size:
            self.clear()
        if not isinstance(key, str) or len(key) <= _LONGEST_KEY:
            self[key] = value
        return value
