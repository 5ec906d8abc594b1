from collections.abc import Callable

from spacy_indic_hmm.trellis.paths import Paths

class WordMemo:
    def __init__(self, function: Callable[..., object], size: int = ...) -> None: ...
    def map(
        self,
        sentences: list[list[str]],
        paths: Paths,
        fixed: tuple[int, ...],
        roles: WordMemo,
        n_roles: int,
    ) -> Paths: ...
