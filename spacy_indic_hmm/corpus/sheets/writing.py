"""Writing CSV, TSV and xlsx tables so that a spreadsheet never runs a text as a formula."""

import codecs
import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import IO, Any

from spacy_indic_hmm.corpus.sheets.cells import Cell, Row, as_text
from spacy_indic_hmm.corpus.sheets.workbooks import MAX_ROWS
from spacy_indic_hmm.errors import IndicHmmError, require

FORMATS = ("csv", "tsv", "xlsx")
MAX_COLUMNS = 16_384
MAX_CELL_CHARACTERS = 32_767
TEXT_FORMAT = "@"

# Leading apostrophes match too, so that a text such as '=1 is escaped and reads back unchanged.
_FORMULA = re.compile(r"'*+\s*+[=+@-].", re.DOTALL)
_SIGNED_NUMBER = re.compile(r"[+-][0-9]+(?:\.[0-9]+)?")
_DELIMITER = re.compile(r"[,;\t\r]")
_NOT_FOR_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_PLAIN_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,10}|-?(?:0|[1-9][0-9]{0,8})\.[0-9]{0,5}[1-9]")


def write_table(
    file: IO[bytes],
    format: str,
    headings: Sequence[Cell],
    rows: Iterable[Sequence[Cell]],
    *,
    marked: bool = False,
) -> None:
    """Write a table to the binary `file`: the `headings`, and then the `rows` of cells.

    `format` is one of `FORMATS`, or "jsonl" for one object per row with the headings as keys. With
    `marked`, CSV or TSV begins with a byte-order mark.
    """
    if format == "jsonl":
        for row in rows:
            record = dict(zip(headings, row, strict=True))
            file.write(f"{json.dumps(record, ensure_ascii=False, default=as_text)}\n".encode())
        return
    if format == "xlsx":
        with new_workbook(file) as book:
            sheet = book.create_sheet("tagged")
            sheet.freeze_panes = "A2"
            append_rows(sheet, chain([headings], rows))
        return
    delimiter = "," if format == "csv" else "\t"
    file.write(codecs.BOM_UTF8 * marked)
    for row in chain([headings], rows):
        file.write(csv_text([row], delimiter).encode())


def csv_text(rows: Iterable[Sequence[Cell]], delimiter: str) -> str:
    """Give `rows` as CSV text with `delimiter` between the cells.

    A text that a spreadsheet would run as a formula gets an apostrophe before it.
    """
    text = io.StringIO()
    plain = csv.writer(text, delimiter=delimiter, lineterminator="\n")
    for row in rows:
        cells = [_guarded(cell) if isinstance(cell, str) else as_text(cell) for cell in row]
        # A spreadsheet program may split at other delimiters too, unless they are in quotes.
        if _DELIMITER.search("".join(cells).replace(delimiter, "")):
            csv.writer(text, plain.dialect, quoting=csv.QUOTE_ALL).writerow(cells)
        else:
            plain.writerow(cells)
    return text.getvalue()


def _guarded(cell: str) -> str:
    """Put an apostrophe before a text that a spreadsheet would run as a formula.

    A signed number is not a formula, and must stay unchanged so that tables can be joined on it.
    """
    return f"'{cell}" if _FORMULA.match(cell) and not _SIGNED_NUMBER.fullmatch(cell) else cell


def unguarded(cell: str) -> str:
    """Remove from `cell` the apostrophe that `csv_text` puts before a formula."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def with_numbers(row: Row) -> Row:
    """Turn the plain numbers in a CSV `row` from text into numbers, as a spreadsheet would.

    12 becomes a number, but 007 and 1.50 stay text.
    """
    return Row(row.number, list(map(_number, row.cells)))


def _number(cell: Cell) -> Cell:
    if isinstance(cell, str) and _PLAIN_NUMBER.fullmatch(cell):
        return float(cell) if "." in cell else int(cell)
    return cell


@contextmanager
def new_workbook(file: IO[bytes]) -> Iterator[Any]:
    """Give a write-only openpyxl workbook, and save it to `file` if the `with` block succeeds."""
    book = require("openpyxl", "Writing xlsx").Workbook(write_only=True)
    try:
        yield book
    except BaseException:
        for sheet in book.worksheets:
            sheet.close()  # An open sheet prints an error when it is garbage-collected.
        raise
    # Save to memory first. If the disk filled up while openpyxl was writing, its zip file would
    # print an error when it is garbage-collected.
    book.save(content := io.BytesIO())
    file.write(content.getbuffer())


def append_rows(sheet: Any, rows: Iterable[Sequence[Cell]]) -> None:
    """Add `rows` of cells to `sheet`, a sheet of a `new_workbook`, storing every text as text.

    A cell or a table that exceeds the limits of xlsx is refused.
    """
    from openpyxl.cell import WriteOnlyCell

    def fitted(cell: Cell) -> Any:
        if not isinstance(cell, str):
            return cell
        text = _NOT_FOR_XML.sub(lambda found: f"_x{ord(found[0]):04X}_", cell)
        if len(text) > MAX_CELL_CHARACTERS:
            raise IndicHmmError(
                f"An xlsx cell holds at most {MAX_CELL_CHARACTERS:,} characters, and "
                f"{cell[:20]!r}... has more. Write CSV instead."
            )
        if not text or text[0].isalpha():
            return text or None
        # The text format keeps the cell from becoming a formula or number when someone edits it.
        typed = WriteOnlyCell(sheet, text)
        typed.data_type, typed.number_format = "s", TEXT_FORMAT
        return typed

    for number, row in enumerate(rows, 1):
        if number > MAX_ROWS or len(row) > MAX_COLUMNS:
            limit = f"{MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns"
            raise IndicHmmError(f"An xlsx sheet holds at most {limit}. Write CSV instead.")
        sheet.append(list(map(fitted, row)))
