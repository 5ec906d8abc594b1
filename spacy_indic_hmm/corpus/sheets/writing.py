"""Tables in which text stays text: no cell of ours is ever a formula."""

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

# The apostrophes count, so that a cell which begins with one can be read back.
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
    """Write one of `FORMATS`, or jsonl. With `marked`, CSV or TSV has a byte-order mark."""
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
    """Put an apostrophe before a formula. A signed number is none, and must stay for joining."""
    return f"'{cell}" if _FORMULA.match(cell) and not _SIGNED_NUMBER.fullmatch(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def with_numbers(row: Row) -> Row:
    """Turn a CSV file's 12 into a number, as opening it would, but leave 007 and 1.50 as text."""
    return Row(row.number, list(map(_number, row.cells)))


def _number(cell: Cell) -> Cell:
    if isinstance(cell, str) and _PLAIN_NUMBER.fullmatch(cell):
        return float(cell) if "." in cell else int(cell)
    return cell


@contextmanager
def new_workbook(file: IO[bytes]) -> Iterator[Any]:
    """Give a workbook that takes its rows one by one, and save it if the block succeeds."""
    book = require("openpyxl", "Writing xlsx").Workbook(write_only=True)
    try:
        yield book
    except BaseException:
        for sheet in book.worksheets:
            sheet.close()  # Or it would complain when it is collected.
        raise
    # If the disk filled up under openpyxl, its zip file would complain when it is collected.
    book.save(content := io.BytesIO())
    file.write(content.getbuffer())


def append_rows(sheet: Any, rows: Iterable[Sequence[Cell]]) -> None:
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
        # The format keeps it text when someone edits the cell, too.
        typed = WriteOnlyCell(sheet, text)
        typed.data_type, typed.number_format = "s", TEXT_FORMAT
        return typed

    for number, row in enumerate(rows, 1):
        if number > MAX_ROWS or len(row) > MAX_COLUMNS:
            limit = f"{MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns"
            raise IndicHmmError(f"An xlsx sheet holds at most {limit}. Write CSV instead.")
        sheet.append(list(map(fitted, row)))
