"""Tables that a command writes: a spreadsheet with new columns, or a table of its own."""

import argparse
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import PurePath
from typing import IO

from spacy_indic_hmm.corpus import Source, byte_order_mark
from spacy_indic_hmm.corpus.sheets import writing
from spacy_indic_hmm.corpus.sheets.cells import Cell, distinct_headings
from spacy_indic_hmm.corpus.text_column import Sheet
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.progress import track

FORMATS = (*writing.FORMATS, "jsonl")


def add_sheet_options(parser: argparse.ArgumentParser, summary: str) -> None:
    """Add --text-column, whose help is `summary`, and --sheet to `parser`."""
    group = parser.add_argument_group("spreadsheets (CSV, TSV, xlsx and JSON Lines, in and out)")
    group.add_argument("--text-column", metavar="HEADING", help=summary)
    group.add_argument("--sheet", help="which sheet of a workbook, if several have that column")


def suffix_of(path: str) -> str:
    """Give the suffix of `path` in lower case, without its dot or any .gz."""
    return PurePath(path.lower().removesuffix(".gz")).suffix.lstrip(".")


def refuse_old_workbook(format: str) -> None:
    if format in ("xls", "xlsm", "ods"):
        raise IndicHmmError(f"{format} cannot be written. Write xlsx or csv instead.")


def lines_of(source: Source) -> Iterator[str]:
    """Give the lines of `source`, unless it is a table, whose ids would pass for words."""
    if source.is_sheet:
        raise IndicHmmError(f"{source.name} is a table. Name the column with --text-column.")
    return source.lines()


def write_table(
    file: IO[bytes],
    path: str,
    headings: list[str],
    rows: Iterable[Sequence[Cell]],
    default: str = "tsv",
    *,
    marked: bool = False,
) -> None:
    """Write to `file` in the format that the suffix of its `path` names, or else in `default`.

    With `marked`, text begins with a byte-order mark even where the format does not need one.
    """
    format = suffix_of(path) if suffix_of(path) in FORMATS else default
    marked |= bool(byte_order_mark(path, format))
    writing.write_table(file, format, headings, rows, marked=marked)


def write_with_columns(
    file: IO[bytes],
    path: str,
    source: Source,
    sheet: Sheet,
    headings: Sequence[str],
    cells_for: Callable[[Cell], Iterable[Cell]],
    prefix: str,
) -> None:
    """Write `sheet`, read from `source`, with the new columns `headings` after its own.

    `cells_for` gives a row's new cells from its cell in the text column. A heading that is taken
    gets the `prefix`. `file` and `path` are as for `write_table`.
    """
    new = distinct_headings(list(headings), taken=sheet.headings, prefix=prefix)
    old = (row.cells for row in track(sheet.rows, "Reading", "rows"))
    rows = ([*cells, *cells_for(cells[sheet.column])] for cells in old)
    own = suffix_of(source.name) if suffix_of(source.name) in ("tsv", "jsonl") else "csv"
    marked = sheet.is_workbook or sheet.has_byte_order_mark
    write_table(file, path, [*sheet.headings, *new], rows, own, marked=marked)
