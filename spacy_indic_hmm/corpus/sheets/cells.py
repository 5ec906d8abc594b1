"""Cells and rows, whichever kind of file holds them."""

import datetime
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from spacy_indic_hmm.corpus.tidying import visible

Cell = str | int | float | datetime.date | datetime.time | datetime.timedelta | None


class Row(NamedTuple):
    """One row of a sheet."""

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
    if isinstance(cell, datetime.timedelta):
        return _as_hours(cell)
    return "" if cell is None else str(cell)


def _as_hours(duration: datetime.timedelta) -> str:
    """As a spreadsheet shows it: 30:00:00, where Python has "1 day, 6:00:00"."""
    length = abs(duration)
    hours, _, rest = str(length - datetime.timedelta(days=length.days)).partition(":")
    return f"{'-' * (length != duration)}{24 * length.days + int(hours)}:{rest}"


def is_blank(cell: Cell) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def heading_key(cell: Cell) -> str:
    """Equal for headings that differ only in case, blanks or invisible marks."""
    words = unicodedata.normalize("NFC", as_text(cell)).casefold().split()
    return visible(" ".join(words))


def distinct_headings(names: Iterable[str], taken: Iterable[str], prefix: str) -> list[str]:
    """Put `prefix` before each name that an earlier one, or one of `taken`, has."""
    used = set(map(heading_key, taken))
    distinct = []
    for name in names:
        while heading_key(name) in used:
            name = prefix + name
        used.add(heading_key(name))
        distinct.append(name)
    return distinct
