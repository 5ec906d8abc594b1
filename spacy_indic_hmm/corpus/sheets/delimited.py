"""The rows of a CSV or TSV file, saved by a spreadsheet or typed by hand."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from spacy_indic_hmm.corpus.problems import MAX_LINE_CHARACTERS
from spacy_indic_hmm.corpus.sheets.cells import Row

DELIMITERS = ",\t;|"
DELIMITER_HINT = re.compile(r"sep=.")
"""A first line that tells Excel the delimiter. Excel does not show it as a row."""


class SplitRow(NamedTuple):
    """A row's `cells`, and the `line` on which it starts."""

    line: int
    cells: list[str]
    lines: list[str]
    """The lines that the row was read from: several, if a quoted cell has line breaks."""


class _Lines:
    """Feeds lines to the csv module, and can put lines back when the module has read too far."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._rest = iter(lines)
        self._put_back: deque[str] = deque()
        self.taken: list[str] = []

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        self.taken.append(self._put_back.popleft() if self._put_back else next(self._rest))
        return self.taken[-1] + "\n"

    def keep_first(self) -> None:
        self._put_back.extendleft(reversed(self.taken[1:]))
        del self.taken[1:]


def _reader(lines: Iterable[str], delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARACTERS))
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def rough_rows(lines: Iterable[str], delimiter: str, width: int | None = None) -> list[Row]:
    """Split `lines` at `delimiter` into rows numbered from 1, without refusing any row.

    `width` is the usual number of cells in a row, if known. It helps to recognise stray quotes.
    """
    return [Row(n, list(row.cells)) for n, row in enumerate(split_rows(lines, delimiter, width), 1)]


def split_rows(
    lines: Iterable[str], delimiter: str, width: int | None = None
) -> Iterator[SplitRow]:
    """Split `lines` into rows of cells at `delimiter`. The lines must have no line endings.

    A stray quote never swallows the rows below it. `width` is the usual number of cells in a row,
    if known, which helps to tell a stray quote from one that opens a cell of several lines.
    """
    feed, line = _Lines(lines), 1
    reader = _reader(feed, delimiter, strict=True)
    while True:
        feed.taken = []
        cells = None
        try:
            with suppress(csv.Error):
                cells = next(reader)
        except StopIteration:
            return
        if cells is None or _are_whole_rows(feed.taken, delimiter, width):
            feed.keep_first()
            cells = _loosely(feed.taken[0], delimiter, width)
        yield SplitRow(line, cells, feed.taken)
        line += len(feed.taken)


def _are_whole_rows(lines: list[str], delimiter: str, width: int | None) -> bool:
    """Say whether `lines`, which the csv module read as one row, are each a complete TSV row.

    Many TSV files are written without quoting, so two stray quotes may look like a pair.
    """
    is_spread = len(lines) > 1 and delimiter == "\t" and width != 1
    return is_spread and all(line.count(delimiter) + 1 == width for line in lines)


def _loosely(line: str, delimiter: str, width: int | None) -> list[str]:
    """Split a badly quoted line, with its quotes taken as ordinary characters.

    If that gives too many cells and the quotes pair up, take them as careless quoting instead.
    """
    cells = line.split(delimiter)
    if width is None or len(cells) <= width or line.count('"') % 2:
        return cells
    return next(_reader([line], delimiter))
