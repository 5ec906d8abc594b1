from collections.abc import Iterable
from typing import TypeVar

from spacy.tokens import Doc

from spacy_indic_hmm.estimators.column import Column

_T = TypeVar("_T")

class TokenTable:
    docs: list[Doc]
    sentences: list[list[str]]
    def __init__(self, docs: Iterable[Doc]) -> None: ...
    def column(self, attribute: int) -> Column | None: ...
    def set_column(self, attribute: int, column: Column, keeps: bool = False) -> None: ...
    def sizes(self) -> list[int]: ...
    def rows(self, values: list[_T]) -> list[list[_T]]: ...
