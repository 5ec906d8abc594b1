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
    """The row number that a spreadsheet shows: from 1, counting headings and blank rows."""
    cells: list[Cell]


def as_text(cell: Cell) -> str:
    """Give the value of `cell` as a spreadsheet shows it, or "" for an empty cell."""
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
    """Format a duration as a spreadsheet does: 30:00:00, where Python has "1 day, 6:00:00"."""
    length = abs(duration)
    hours, _, rest = str(length - datetime.timedelta(days=length.days)).partition(":")
    return f"{'-' * (length != duration)}{24 * length.days + int(hours)}:{rest}"


def is_blank(cell: Cell) -> bool:
    """Say whether `cell` is empty or holds only whitespace."""
    return cell is None or (isinstance(cell, str) and not cell.strip())


def heading_key(cell: Cell) -> str:
    """Give a key by which to compare the heading in `cell` with other headings.

    The key ignores case, extra whitespace and invisible characters.
    """
    words = unicodedata.normalize("NFC", as_text(cell)).casefold().split()
    return visible(" ".join(words))


def distinct_headings(names: Iterable[str], taken: Iterable[str], prefix: str) -> list[str]:
    """Make the headings `names` unique, by putting `prefix` before each one that clashes.

    A heading clashes if it equals an earlier one, or one of `taken`, the headings already in use.
    """
    used = set(map(heading_key, taken))
    distinct = []
    for name in names:
        while heading_key(name) in used:
            name = prefix + name
        used.add(heading_key(name))
        distinct.append(name)
    return distinct
