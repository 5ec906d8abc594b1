"""Find the table in a file, by one of its headings."""

import codecs
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from spacy_indic_hmm.corpus import CorpusError, Source
from spacy_indic_hmm.corpus.sheets import delimited, workbooks
from spacy_indic_hmm.corpus.sheets.cells import Cell, Row, as_text, heading_key, is_blank

_TITLE_ROWS = 100
_SAMPLE_ROWS = 1000
_DELIMITER_HINT = re.compile(r"sep=.")
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


class Sheet(NamedTuple):
    headings: list[str]
    column: int
    """The place of the heading that was asked for."""
    rows: Iterator[Row]
    """Each is as long as `headings`. Blank rows are left out."""
    is_workbook: bool
    has_byte_order_mark: bool


class _Wanted(NamedTuple):
    heading: str
    is_prefix: bool

    def places(self, cells: Sequence[Cell]) -> list[int]:
        key = heading_key(self.heading)
        keys = enumerate(map(heading_key, cells))
        found = [i for i, k in keys if k == key or (self.is_prefix and k.startswith(key))]
        return [place for place in found if cells[place] == self.heading] or found

    def header(self, rows: Iterable[Row]) -> Row | None:
        """A row with only this heading may be a title, so a fuller one goes before it."""
        lone = None
        for row in rows:
            if self.places(row.cells):
                if sum(not is_blank(cell) for cell in row.cells) > 1:
                    return row
                lone = lone or row
        return lone


def read_sheet(
    source: Source, heading: str, sheet: str | None = None, *, shuffled: bool = False
) -> Sheet:
    """Read the rows below the one with `heading`, in a workbook from the sheet that has it.

    With `shuffled`, the headings may have been sorted in among the rows, so those above count
    too, and `heading` need only begin its cell.
    """
    wanted = _Wanted(heading, is_prefix=shuffled)
    reach = None if shuffled else _TITLE_ROWS
    start = next(source.blocks())
    is_workbook = workbooks.is_workbook(start, source.name)
    if sheet is not None and not is_workbook:
        raise CorpusError(f"{source.name} is not a workbook, so it has no sheet to choose.")
    if is_workbook:
        header, rows = _from_workbook(source, wanted, sheet, reach)
    else:
        header, rows = _from_text(source, wanted, reach)
    places = wanted.places(header.cells)
    if len(places) > 1:
        raise source.error(header.number, f"two columns are headed {heading!r}. Rename one.")
    below = (r for r in rows if r.number > header.number or (shuffled and r != header))
    body = (row for row in below if not all(map(is_blank, row.cells)))
    sample = list(islice(body, None if is_workbook else _SAMPLE_ROWS))
    used = sorted({i for r in (header, *sample) for i, c in enumerate(r.cells) if not is_blank(c)})
    headings = [as_text(_cell(header, i)).strip() or f"column_{i + 1}" for i in used]
    narrowed = _narrowed(chain(sample, body), used, source)
    return Sheet(headings, used.index(places[0]), narrowed, is_workbook, start.startswith(_MARKS))


def _from_workbook(
    source: Source, wanted: _Wanted, name: str | None, reach: int | None
) -> tuple[Row, Iterable[Row]]:
    sheets = workbooks.read_workbook(source, name)
    headers = {title: row for title, rows in sheets.items() if (row := wanted.header(rows[:reach]))}
    if not headers:
        raise _no_such_column(source, wanted, [rows[:_TITLE_ROWS] for rows in sheets.values()])
    if len(headers) > 1:
        raise CorpusError(
            f"{source.name}: the sheets {', '.join(headers)} all have that column. "
            "Choose one with --sheet."
        )
    [(title, header)] = headers.items()
    return header, sheets[title]


def _from_text(source: Source, wanted: _Wanted, reach: int | None) -> tuple[Row, Iterable[Row]]:
    lines = source.lines()
    first = list(islice(lines, reach))
    if first and _DELIMITER_HINT.fullmatch(first[0]):
        del first[0]  # Excel does not show this line as a row.
    tables = {mark: delimited.rough_rows(first, mark) for mark in delimited.DELIMITERS}
    headers = {mark: row for mark, rows in tables.items() if (row := wanted.header(rows))}
    if not headers:
        widest = max(tables.values(), key=lambda rows: sum(len(r.cells) > 1 for r in rows[:5]))
        raise _no_such_column(source, wanted, [widest])
    mark = max(headers, key=lambda mark: len(headers[mark].cells))
    rows = delimited.read_rows(source, chain(first, lines), mark, headers[mark])
    return headers[mark], rows


def _no_such_column(source: Source, wanted: _Wanted, tables: list[list[Row]]) -> CorpusError:
    names = []
    for rows in tables:
        filled = [[as_text(c)[:40] for c in row.cells if not is_blank(c)] for row in rows[:10]]
        names += next((cells for cells in filled if len(cells) > 1), filled[0] if filled else [])
    listed = ", ".join(map(repr, names[:30]))
    found = f"Its headings seem to be {listed}." if names else "It is empty."
    return CorpusError(f"{source.name} has no column headed {wanted.heading!r}. {found}")


def _cell(row: Row, place: int) -> Cell:
    return row.cells[place] if place < len(row.cells) else None


def _narrowed(rows: Iterable[Row], used: list[int], source: Source) -> Iterator[Row]:
    """Leave out the columns that have neither a heading nor content."""
    kept = set(used)
    for row in rows:
        stray = [i for i, cell in enumerate(row.cells) if i not in kept and not is_blank(cell)]
        if stray:
            raise source.error(row.number, f"column {stray[0] + 1} has no heading. Give it one.")
        yield Row(row.number, [_cell(row, place) for place in used])
