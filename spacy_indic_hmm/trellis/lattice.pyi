from collections.abc import Iterable, Sequence

from numpy.typing import ArrayLike

class Lattice:
    n_labels: int
    def __init__(self, n_labels: int) -> None: ...
    @staticmethod
    def from_scores(scores: ArrayLike, lengths: Sequence[int], margin: float = ...) -> Lattice: ...
    def add_token(self, candidates: Iterable[tuple[int, int, float]]) -> None: ...
    def end_sentence(self) -> None: ...

class Transitions:
    n_labels: int
    start: int
    def __init__(
        self, scores: ArrayLike, successors: ArrayLike, start: int, outputs: ArrayLike | None = None
    ) -> None: ...
    @staticmethod
    def first_order(scores: ArrayLike, outputs: ArrayLike | None = None) -> Transitions: ...
