from typing import Any

from spacy_indic_hmm.estimators.hashing.word_memo import WordMemo

class Trie:
    def __init__(
        self, entries: dict[tuple[int, ...], tuple[Any, ...]], n_words: int, numbers: WordMemo
    ) -> None: ...
    def match(self, sentences: list[list[str]], field: int) -> dict[int, Any]: ...
    def find_all(self, sentences: list[list[str]]) -> list[tuple[int, tuple[Any, ...]]]: ...
