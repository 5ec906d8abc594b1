from typing import Any

from spacy_indic_hmm.memo import Memo

class Node:
    entry: tuple[Any, ...] | None
    def __init__(self, key: int) -> None: ...
    def child(self, word: Node) -> Node: ...

def match(
    sentences: list[list[str]], nodes: Memo[str, Node | None], field: int
) -> dict[int, Any]: ...
