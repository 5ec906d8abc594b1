from typing import TypeVar, overload

import numpy as np
from numpy.typing import NDArray

_Name = TypeVar("_Name")

class Paths:
    complete: bool
    @property
    def scores(self) -> list[float]: ...
    def dead_ends(self) -> list[int]: ...
    def replace(self, sentence: int, other: Paths) -> None: ...
    def array(self) -> NDArray[np.int32]: ...
    @overload
    def named(self, names: tuple[_Name, ...]) -> list[list[_Name]]: ...
    @overload
    def named(
        self, names: tuple[_Name, ...], beside: list[list[str]]
    ) -> list[list[tuple[str, _Name]]]: ...
