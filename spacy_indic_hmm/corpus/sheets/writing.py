"""Writing CSV, TSV and xlsx tables so that a spreadsheet never runs a text as a formula."""

import codecs
import csv
import io
import json
import re
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import IO

from spacy_indic_hmm.corpus.sheets.cells import Cell, Row, as_text
from spacy_indic_hmm.corpus.sheets.csv_cells import as_texts, has_other_delimiter

FORMATS = ("csv", "tsv", "xlsx")

_ROWS_AT_ONCE = 200

# Leading apostrophes match too, so that a text such as '=1 is escaped and reads back unchanged.
_FORMULA = re.compile(r"'*+\s*+[=+@-].", re.DOTALL)
_SIGNED_NUMBER = re.compile(r"[+-][0-9]+(?:\.[0-9]+)?")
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
        from spacy_indic_hmm.corpus.sheets.new_workbooks import new_workbook

        with new_workbook(file) as book:
            book.add_sheet("tagged", chain([headings], rows)).freeze_panes = "A2"
        return
    delimiter, rest = "," if format == "csv" else "\t", chain([headings], rows)
    file.write(codecs.BOM_UTF8 * marked)
    while text := csv_text(islice(rest, _ROWS_AT_ONCE), delimiter):
        file.write(text.encode())


def csv_text(rows: Iterable[Sequence[Cell]], delimiter: str) -> str:
    """Give `rows` as CSV text with `delimiter` between the cells.

    A text that a spreadsheet would run as a formula gets an apostrophe before it.
    """
    text = io.StringIO()
    plain = csv.writer(text, delimiter=delimiter, lineterminator="\n")
    quoting = csv.writer(text, plain.dialect, quoting=csv.QUOTE_ALL)
    for row in rows:
        cells = as_texts(row, as_text, _guarded)
        # A spreadsheet program may split at other delimiters too, unless they are in quotes.
        (quoting if has_other_delimiter(cells, delimiter) else plain).writerow(cells)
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
