"""Reading xlsx files, through openpyxl."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from spacy_indic_hmm.corpus.problems import CorpusError
from spacy_indic_hmm.corpus.sheets.cells import Cell, Row, as_text
from spacy_indic_hmm.errors import IndicHmmError, require

MAX_UNPACKED_BYTES = 1 << 30
MAX_ROWS = 1_048_576

_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
# xlsx escapes the characters that XML cannot hold. openpyxl does not unescape them.
_ESCAPED = re.compile(r"_x(00[01][0-9A-F]|005F|FFF[EF])_")


def is_workbook(start: bytes, name: str) -> bool:
    """Say whether a file whose first bytes are `start` is a zip archive, as an xlsx file is.

    An old xls file or a password-protected workbook is refused, with the file's `name` in the
    error.
    """
    if start.startswith(_OLD_EXCEL):
        raise CorpusError(f"{name} is an xls file, or has a password. Save it as plain xlsx.")
    return start.startswith(_ZIP)


def read_workbook(
    blocks: Iterable[bytes], name: str, title: str | None = None
) -> dict[str, list[Row]]:
    """Give the non-empty rows of each sheet of an xlsx file, by the sheet's title.

    `blocks` are the file's bytes, and `name` is what error messages call the file. With `title`,
    only the sheet of that title is read, whatever its case.
    """
    openpyxl = require("openpyxl", "Reading xlsx")
    try:
        content = _content(blocks, name)
        with warnings.catch_warnings(action="ignore"):  # openpyxl warns of styles and extensions.
            written = _sheets(openpyxl.load_workbook(content, read_only=True), title, name)
            if any(_is_formula(c) for rows in written.values() for r in rows for c in r.cells):
                book = openpyxl.load_workbook(content, read_only=True, data_only=True)
                _put_results(written, _sheets(book, title, name))
    except (IndicHmmError, MemoryError):
        raise
    except Exception as error:  # openpyxl lets through whatever zip and XML parsers raise.
        raise CorpusError(
            f"{name} is a damaged workbook, or another kind of zip archive ({error!s:.100}). "
            "Unpack it, or save the sheet as CSV."
        ) from None
    return written


def as_csv(sheets: Mapping[str, list[Row]]) -> Iterator[str]:
    """Give the CSV text of each sheet in turn. `sheets` is the result of `read_workbook`.

    Blank rows are kept, so that in the first sheet a row's line number equals its row number.
    """
    for rows in filter(None, sheets.values()):
        text, last, width = io.StringIO(), 0, max(len(row.cells) for row in rows)
        writer = csv.writer(text, lineterminator="\n")
        for number, cells in rows:
            text.write("\n" * (number - last - 1))
            texts = [" ".join(as_text(cell).split()) for cell in cells]
            writer.writerow(texts + [""] * (width - len(cells)))
            last = number
        yield text.getvalue() + "\n"


def _content(blocks: Iterable[bytes], name: str) -> io.BytesIO:
    content = io.BytesIO()
    for block in blocks:
        if content.write(block) and content.tell() > MAX_UNPACKED_BYTES:
            raise _too_large(name)
    if sum(member.file_size for member in zipfile.ZipFile(content).infolist()) > MAX_UNPACKED_BYTES:
        raise _too_large(name)
    return content


def _too_large(name: str) -> CorpusError:
    limit = f"{MAX_UNPACKED_BYTES >> 20} MB unpacked and {MAX_ROWS:,} rows"
    return CorpusError(f"{name} is over the limit of {limit}. Save it as CSV.")


def _sheets(book: Any, title: str | None, name: str) -> dict[str, list[Row]]:
    chosen = [s for s in book.worksheets if not title or s.title.casefold() == title.casefold()]
    if title and not chosen:
        raise CorpusError(f"{name} has no sheet {title!r}, only {', '.join(book.sheetnames)}.")
    return {sheet.title: _rows(sheet, name) for sheet in chosen}


def _rows(sheet: Any, name: str) -> list[Row]:
    sheet.reset_dimensions()  # Some programs state too small a size, which would cut rows off.
    rows = []
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        if number > MAX_ROWS:
            raise _too_large(name)
        cells = list(values)
        while cells and cells[-1] is None:
            cells.pop()
        if cells:
            rows.append(Row(number, list(map(_unescaped, cells))))
    return rows


def _unescaped(value: Any) -> Cell:
    if isinstance(value, str):
        return _ESCAPED.sub(lambda found: chr(int(found[1], 16)), value)
    # An array formula is an object.
    return value if isinstance(value, Cell) else str(getattr(value, "text", "="))


def _is_formula(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.startswith("=")


def _put_results(written: dict[str, list[Row]], computed: dict[str, list[Row]]) -> None:
    """Replace each formula in `written` with its saved result from `computed`.

    A formula without a saved result stays: it is text that a script wrote, as pandas does with
    "=)".
    """
    for title, rows in written.items():
        results = dict(computed[title])
        for number, cells in rows:
            for place, result in enumerate(results.get(number, ())):
                if result is not None:
                    cells[place] = result
