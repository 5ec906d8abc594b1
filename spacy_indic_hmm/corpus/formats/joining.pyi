from collections.abc import Sequence, Sized

def is_whole(words: Sequence[str], layers: tuple[Sized | None, ...]) -> bool: ...
def conllu_block(
    name: str | int,
    words: Sequence[str],
    upos: Sequence[str | None] | None,
    tags: Sequence[str | None] | None,
    chunk_names: Sequence[str | None] | None,
    confidence: Sequence[float] | None,
    langs: Sequence[str | None] | None,
    spaces: Sequence[bool] | None,
) -> bytes: ...
def json_line(keys: Sequence[str], values: Sequence[object]) -> bytes: ...
