from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from spacy_indic_hmm.corpus.layers import Rows
from spacy_indic_hmm.estimators.column import Column

_T = TypeVar("_T")

class Batch:
    words: list[list[str]]
    given: dict[str, list[list[Any]]]
    found: dict[str, Column]
    shown: dict[str, Column]
    foreign_scripts: frozenset[str]
    def __init__(
        self,
        words: list[list[str]],
        given: Mapping[str, Rows | None] | None = None,
        wanted: Collection[str] | None = None,
    ) -> None: ...
    def wants(self, layer: str) -> bool: ...
    def column(self, layer: str) -> Column: ...
    def rows(self, layer: str) -> list[list[Any]]: ...
    def pairs(self, layer: str) -> list[list[tuple[str, Any]]]: ...
    def tokens(self, layer: str) -> list[tuple[int, Any]]: ...

def fitted(rows: Rows, sentences: Sequence[Sequence[str]]) -> list[list[Any]]: ...
def regroup(flat: Iterable[_T], sentences: Iterable[Sequence[object]]) -> list[list[_T]]: ...
