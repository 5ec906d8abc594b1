"""Tables in which text stays text: no cell of ours is ever a formula."""

import codecs
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import IO, Any

from spacy_indic_hmm.corpus.sheets.cells import Cell, Row, as_text
from spacy_indic_hmm.corpus.sheets.workbooks import MAX_ROWS
from spacy_indic_hmm.errors import IndicHmmError, require

FORMATS = ("csv", "tsv", "xlsx")
MAX_CELL_CHARACTERS = 32_767
TEXT_FORMAT = "@"

# A signed number and a lone sign are no formulas, and must stay as they are for joining.
_FORMULA = re.compile(r"(?![+-][0-9]+(?:\.[0-9]+)?\Z)\s*[=+@-].", re.DOTALL)
# Spreadsheet programs may split at any of these, whichever the file uses.
_NEEDS_QUOTES = re.compile(r'[,;\t"\r\n]')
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
    """Write one of `FORMATS`. With `marked`, a CSV or TSV file has a byte-order mark."""
    if format == "xlsx":
        with new_workbook(file) as book:
            sheet = book.create_sheet("tagged")
            sheet.freeze_panes = "A2"
            append_rows(sheet, chain([headings], rows))
        return
    delimiter = "," if format == "csv" else "\t"
    file.write(codecs.BOM_UTF8 * marked)
    for row in chain([headings], rows):
        file.write((delimiter.join(map(_field, row)) + "\n").encode())


def _field(cell: Cell) -> str:
    if not isinstance(cell, str):
        return as_text(cell)
    text = f"'{cell}" if _FORMULA.match(cell) else cell
    return '"{}"'.format(text.replace('"', '""')) if _NEEDS_QUOTES.search(text) else text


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
    book.save(file)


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
        if number > MAX_ROWS:
            raise IndicHmmError(
                f"An xlsx sheet holds at most {MAX_ROWS:,} rows. Write CSV instead."
            )
        sheet.append(list(map(fitted, row)))
