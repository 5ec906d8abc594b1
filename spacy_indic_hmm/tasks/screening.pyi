from collections.abc import Callable

from spacy_indic_hmm.estimators.hashing.word_memo import WordMemo

class Screen:
    def __init__(self, begins_ordinary: Callable[[str], bool], classes: WordMemo) -> None: ...
    def scan(
        self,
        sentences: list[list[str]],
        rules: tuple[bytes | int, ...],
        given: dict[int, bytes] | None,
    ) -> tuple[dict[int, bytes], dict[int, int]]: ...
