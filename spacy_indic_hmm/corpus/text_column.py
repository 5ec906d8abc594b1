"""Read a table of texts from CSV, TSV, xlsx or JSON Lines, given the text column's heading."""

import codecs
import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple, TypeVar

from spacy_indic_hmm.corpus.problems import OTHER_SHEET, TITLE, CorpusError
from spacy_indic_hmm.corpus.sheets import delimited, workbooks
from spacy_indic_hmm.corpus.sheets.cells import (
    Cell,
    Row,
    as_text,
    distinct_headings,
    heading_key,
    is_blank,
)
from spacy_indic_hmm.corpus.source import Source
from spacy_indic_hmm.corpus.texts import Text, json_texts

T = TypeVar("T")

_TITLE_ROWS = 100
SAMPLE_ROWS = 1000
_JSON_OBJECT = re.compile(r'\s*\{\s*"[^"]*"\s*:')
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


class Sheet(NamedTuple):
    """A table of texts: its `headings` and `rows`, and what kind of file it came from."""

    headings: list[str]
    column: int
    """The index of the column whose heading was asked for."""
    rows: Iterator[Row]
    """Each row has one cell per heading. Blank rows are left out."""
    is_workbook: bool
    has_byte_order_mark: bool

    def others(self, cells: Sequence[T]) -> list[T]:
        """Give `cells`, a row or the headings, without the item at the index `column`."""
        return [*cells[: self.column], *cells[self.column + 1 :]]

    def place_of(self, heading: str) -> int:
        """Give the index of another column, by its `heading`."""
        places = _Wanted(heading, is_prefix=False).places(self.headings)
        if len(places) != 1 or places == [self.column]:
            listed = ", ".join(map(repr, self.others(self.headings)[:30])) or "none"
            raise CorpusError(f"Name one of the other columns ({listed}), not {heading!r:.60}.")
        return places[0]


class _Wanted(NamedTuple):
    heading: str
    is_prefix: bool

    def places(self, cells: Sequence[Cell]) -> list[int]:
        key = heading_key(self.heading)
        keys = enumerate(map(heading_key, cells))
        found = [i for i, k in keys if k == key or (self.is_prefix and k.startswith(key))]
        return [place for place in found if cells[place] == self.heading] or found

    def header(self, rows: Sequence[Row]) -> Row | None:
        """Give the first row that has the heading, or the next row if the first is only a title."""
        filled = [row for row in rows if not all(map(is_blank, row.cells))]
        place = next((i for i, row in enumerate(filled) if self.places(row.cells)), None)
        if place is None:
            return None
        first, *below = filled[place : place + 2]
        return below[0] if below and self._is_title(first, below[0]) else first

    def _is_title(self, row: Row, below: Row) -> bool:
        """Say whether `row` is a one-cell title, and `below` is the real header.

        A blank row or empty cells must set the title apart. Otherwise "like, comment" below the
        heading "comment" is a text.
        """
        alone, several = (sum(not is_blank(cell) for cell in one.cells) for one in (row, below))
        is_apart = below.number > row.number + 1 or len(row.cells) > 1
        return alone == 1 < several and is_apart and bool(self.places(below.cells))


def read_texts(source: Source, heading: str, sheet: str | None = None) -> Iterator[Text]:
    """Give the text under `heading` in each row of `source`, with the other cells as its notes.

    In JSON Lines, the heading is a key. `sheet` is the title of the sheet to read in a workbook.
    """
    if _is_json(source):
        yield from json_texts(source, heading)
        return
    found = read_sheet(source, heading, sheet)
    names = distinct_headings(found.others(found.headings), taken=[], prefix="another_")
    for number, cells in found.rows:
        others = dict(zip(names, found.others(cells), strict=True))
        yield Text.of_row(source, number, as_text(cells[found.column]), others)


def read_sheet(
    source: Source, heading: str, sheet: str | None = None, *, shuffled: bool = False
) -> Sheet:
    """Find the row of `source` that has `heading`, and give the table below that row.

    In a workbook, `sheet` is the title of the sheet to read. By default it is the sheet that has
    the heading. With `shuffled`, the header may have been sorted in among the rows, so the rows
    above it are read too, and a cell need only begin with `heading`.
    """
    wanted = _Wanted(heading, is_prefix=shuffled)
    reach = None if shuffled else _TITLE_ROWS
    start, is_workbook = next(source.blocks()), source.is_workbook
    if sheet is not None and not is_workbook:
        raise CorpusError(f"{source.name} is not a workbook, so it has no sheet to choose.")
    if _is_json(source):
        return _from_json(source, heading)
    if is_workbook:
        header, rows = _from_workbook(source, wanted, sheet, reach)
    else:
        header, rows = _from_text(source, wanted, reach)
    places = wanted.places(header.cells)
    if len(places) > 1:
        raise source.error(header.number, f"two columns are headed {heading!r}. Rename one.")
    body = _body(rows, header, source, shuffled)
    sample = list(islice(body, None if is_workbook else SAMPLE_ROWS))
    used = sorted({i for r in (header, *sample) for i, c in enumerate(r.cells) if not is_blank(c)})
    headings = [as_text(_cell(header, i)).strip() or f"column_{i + 1}" for i in used]
    narrowed = _narrowed(chain(sample, body), used, source)
    return Sheet(headings, used.index(places[0]), narrowed, is_workbook, start.startswith(_MARKS))


def _body(rows: Iterable[Row], header: Row, source: Source, shuffled: bool) -> Iterator[Row]:
    for row in rows:
        if row.number == header.number or all(map(is_blank, row.cells)):
            continue
        if shuffled or row.number > header.number:
            yield row
        else:
            source.note(TITLE, row.number)


def _from_workbook(
    source: Source, wanted: _Wanted, name: str | None, reach: int | None
) -> tuple[Row, Iterable[Row]]:
    sheets = workbooks.read_workbook(source.blocks(), source.name, name)
    headers = {title: row for title, rows in sheets.items() if (row := wanted.header(rows[:reach]))}
    if not headers:
        raise _no_such_column(source, wanted, [rows[:_TITLE_ROWS] for rows in sheets.values()])
    if len(headers) > 1:
        raise CorpusError(
            f"{source.name}: the sheets {', '.join(headers)} all have that column. "
            "Choose one with --sheet."
        )
    [(title, header)] = headers.items()
    for other in (other for other, rows in sheets.items() if rows and other != title):
        if reach:  # Not for an annotation workbook, whose extra sheet is our own list of tags.
            source.flaws.note(OTHER_SHEET, f"{source.name}, {other}")
    return header, sheets[title]


def _is_json(source: Source) -> bool:
    return not source.is_workbook and _JSON_OBJECT.match(source.first_line()) is not None


def _from_json(source: Source, key: str) -> Sheet:
    """Read JSON Lines as a table, whose headings are the keys of the first objects."""
    texts = json_texts(source, key)
    sample = list(islice(texts, SAMPLE_ROWS))
    keys = dict.fromkeys(name for text in sample for name in (text.notes or {})["columns"])

    def row(text: Text) -> Row:
        notes = text.notes or {}
        return Row(notes["row"], [*json_cells(notes["columns"], keys, text.place), text.text])

    return Sheet([*keys, key], len(keys), map(row, chain(sample, texts)), False, False)


def json_cells(record: Mapping[str, Any], keys: Collection[str], place: str) -> list[Cell]:
    """Give the values of the JSON object `record` as cells, one for each of a table's `keys`.

    A list or an object is given as JSON text. Any other key is an error, reported at `place`, the
    record's file and line.
    """
    if late := record.keys() - keys:
        cause = f"the key {min(late)!r} appears after the table has begun"
        raise CorpusError(f"{place}: {cause}. Write jsonl or conllu instead.")
    values = map(record.get, keys)
    return [v if isinstance(v, Cell) else json.dumps(v, ensure_ascii=False) for v in values]


def _from_text(source: Source, wanted: _Wanted, reach: int | None) -> tuple[Row, Iterable[Row]]:
    lines = source.lines()
    first = list(islice(lines, reach))
    if first and delimited.DELIMITER_HINT.fullmatch(first[0]):
        del first[0]
    tables = {mark: delimited.rough_rows(first, mark) for mark in delimited.DELIMITERS}
    headers = {mark: row for mark, rows in tables.items() if (row := wanted.header(rows))}
    if not headers:
        widest = max(tables.values(), key=lambda rows: sum(len(r.cells) > 1 for r in rows[:5]))
        raise _no_such_column(source, wanted, [widest])
    # Split at the wrong delimiter, a text further down may seem to have the heading too. So prefer
    # the delimiter that finds the heading earliest.
    firsts = {
        mark: next(r.number for r in tables[mark] if wanted.places(r.cells)) for mark in headers
    }
    mark = max(headers, key=lambda mark: (-firsts[mark], len(headers[mark].cells)))
    rows = _read_rows(source, chain(first, lines), mark, headers[mark])
    return headers[mark], rows


def _read_rows(source: Source, lines: Iterable[str], delimiter: str, header: Row) -> Iterator[Row]:
    width = len(header.cells)
    for number, (line, cells, taken) in enumerate(delimited.split_rows(lines, delimiter, width), 1):
        if width == 1 and len(cells) > 1:
            cells = ["\n".join(taken)]  # With one column, a comma can only be part of the text.
        elif number > header.number and any(map(str.strip, cells[width:])):
            raise source.error(
                line,
                f"this row has {len(cells)} cells, but there are {width} headings. "
                f"Put double quotes around a cell that has {delimiter!r} in it.",
            )
        yield Row(number, list(cells))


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
