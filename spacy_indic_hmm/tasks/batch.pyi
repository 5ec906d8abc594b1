from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from spacy_indic_hmm.corpus.labels import Rows
from spacy_indic_hmm.estimators.column import Column

_T = TypeVar("_T")

class Batch:
    words: list[list[str]]
    given: dict[str, Column]
    found: dict[str, Column]
    shown: dict[str, Column]
    wanted: Collection[str] | None
    foreign_scripts: frozenset[str]
    strange_words: dict[int, bool] | None
    sizes: list[int] | None
    varieties: list[tuple[str, str]] | None
    sentence_languages: list[str] | None
    def __init__(
        self,
        words: list[list[str]],
        given: Mapping[str, Rows | Column | None] | None = None,
        wanted: Collection[str] | None = None,
    ) -> None: ...
    def wants(self, layer: str) -> bool: ...
    def has(self, layers: tuple[str, ...]) -> bool: ...
    def column(self, layer: str) -> Column: ...
    def given_rows(self, layer: str) -> list[list[Any]]: ...
    def rows(self, layer: str) -> list[list[Any]]: ...
    def pairs(self, layer: str) -> list[list[tuple[str, Any]]]: ...
    def tokens(self, layer: str) -> list[tuple[int, Any]]: ...

def fitted(rows: Rows, sentences: Sequence[Sequence[str]]) -> list[list[Any]]: ...
def regroup(flat: Iterable[_T], sentences: Iterable[Sequence[object]]) -> list[list[_T]]: ...
