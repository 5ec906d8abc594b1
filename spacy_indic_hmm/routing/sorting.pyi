from typing import TypeVar

from spacy_indic_hmm.detection.judge import Judge
from spacy_indic_hmm.detection.result import Variety

T = TypeVar("T")

def sort_by_variety(
    judge: Judge, sentences: list[list[str]], sizes: list[int] | None
) -> tuple[dict[Variety, list[int]], list[Variety]]: ...
def picked(items: list[T], places: list[int]) -> list[T]: ...
def put_back(items: list[T], places: list[int], values: list[T]) -> None: ...
