from collections.abc import Callable, Iterable
from typing import Any

from spacy.tokens import Doc

from spacy_indic_hmm.pipeline.token_table import TokenTable

_Span = tuple[int, int, str]

def spans_by_doc(
    table: TokenTable, rows: list[list[Any]], find_spans: Callable[[list[Any]], list[Any]]
) -> list[tuple[_Span, ...]]: ...
def in_words(table: TokenTable, spans: Iterable[_Span]) -> list[_Span]: ...
def in_tokens(table: TokenTable, spans: Iterable[_Span]) -> list[_Span]: ...
def token_state(doc: Doc) -> object: ...
