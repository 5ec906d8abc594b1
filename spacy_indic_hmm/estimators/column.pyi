from typing import Any

from spacy_indic_hmm.trellis.paths import Paths

class Column:
    paths: Paths
    names: tuple[Any, ...]
    def __init__(self, paths: Paths, names: tuple[Any, ...]) -> None: ...
    @staticmethod
    def of_rows(rows: list[list[Any]]) -> Column: ...
    def rows(self) -> list[list[Any]]: ...
