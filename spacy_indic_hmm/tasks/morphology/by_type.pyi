from collections.abc import Callable

from spacy_indic_hmm.estimators.column import Column

class TypeMemo:
    def __init__(self, function: Callable[..., str | dict[str | None, str]]) -> None: ...
    def rows(self, sentences: list[list[str]], *columns: Column) -> list[list[str]]: ...
