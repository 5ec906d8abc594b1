"""Cells and rows, whichever kind of file holds them."""

import datetime
import unicodedata
from typing import NamedTuple

from spacy_indic_hmm.corpus.cleaning import visible

Cell = str | int | float | datetime.date | datetime.time | datetime.timedelta | None


class Row(NamedTuple):
    number: int
    """As a spreadsheet program shows it: from 1, counting headings and blank rows."""
    cells: list[Cell]


def as_text(cell: Cell) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return f"{cell:.15g}"  # All the digits that a spreadsheet keeps.
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return str(cell.date())
    return "" if cell is None else str(cell)


def is_blank(cell: Cell) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def heading_key(cell: Cell) -> str:
    """Equal for headings that differ only in case, blanks or invisible marks."""
    words = unicodedata.normalize("NFC", as_text(cell)).casefold().split()
    return visible(" ".join(words))
