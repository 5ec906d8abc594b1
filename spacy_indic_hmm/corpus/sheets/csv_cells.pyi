from collections.abc import Callable, Iterable

from spacy_indic_hmm.corpus.sheets.cells import Cell

def as_texts(
    row: Iterable[Cell], as_text: Callable[[Cell], str], guarded: Callable[[str], str]
) -> list[str]: ...
def has_other_delimiter(cells: list[str], delimiter: str) -> bool: ...
