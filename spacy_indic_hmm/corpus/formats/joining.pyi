from collections.abc import Sequence
from typing import Any

def has_empty(words: Sequence[str]) -> bool: ...
def composed(text: str) -> str: ...
def conllu_block(
    before: str,
    spaces: Sequence[bool] | None,
    after: str | None,
    words: Sequence[str],
    columns: list[Sequence[str | None] | None],
    misc: list[tuple[bytes, Sequence[Any]]],
) -> bytes: ...
def conllu_blocks(
    spaces: list[list[bool]],
    after: list[str],
    sentences: list[list[str]],
    columns: list[Any],
    misc: list[tuple[bytes, Sequence[Any]]],
) -> list[bytes]: ...
def json_line(fields: dict[str, Any], notes: dict[str, Any] | None) -> bytes: ...
def place_layers(
    layers: dict[str, Any], places: dict[str, int], cells: list[Any], items: list[Any]
) -> tuple[list[Any], list[tuple[bytes, Sequence[Any]]]]: ...
