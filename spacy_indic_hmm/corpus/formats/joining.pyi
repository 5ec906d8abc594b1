from collections.abc import Sequence, Sized
from typing import Any

def is_whole(words: Sequence[str], layers: tuple[Sized | None, ...]) -> bool: ...
def composed(text: str) -> str: ...
def conllu_block(
    before: str,
    spaces: Sequence[bool] | None,
    after: str | None,
    words: Sequence[str],
    columns: tuple[Sequence[str | None] | None, ...],
    misc: list[tuple[bytes, Sequence[Any]]],
) -> bytes: ...
def json_line(
    keys: Sequence[str], values: Sequence[object], notes: dict[str, Any] | None
) -> bytes: ...
