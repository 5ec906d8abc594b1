"""Write an xlsx workbook, in which every text stays text.

openpyxl writes everything but the rows. It and XlsxWriter take several microseconds for each cell,
which for a row per word is ten to twenty times the cost of tagging. So each distinct text is turned
into XML once here, and the rows are put into the sheet that openpyxl left empty.
"""

import io
import re
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import IO, Any
from zipfile import ZIP64_LIMIT, ZIP_DEFLATED, ZipFile

from spacy_indic_hmm.corpus.sheets.cells import Cell
from spacy_indic_hmm.corpus.sheets.workbooks import MAX_ROWS
from spacy_indic_hmm.errors import IndicHmmError, require
from spacy_indic_hmm.memo import Memo

MAX_COLUMNS = 16_384
MAX_CELL_CHARACTERS = 32_767
TEXT_FORMAT = "@"

_NOT_FOR_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_NO_ROWS = re.compile(rb"<sheetData ?/>|<sheetData></sheetData>")
_DIMENSION = re.compile(rb"<dimension [^>]*/>")
"""The optional size of a sheet. Some readers would believe that of the empty sheet."""
_COMPRESSION = 3


class NewWorkbook:
    """A workbook that is being written. `files` closes the temporary files that hold its rows."""

    def __init__(self, files: ExitStack) -> None:
        self._book = require("openpyxl", "Writing xlsx").Workbook()
        self._book.remove(self._book.active)
        self._files, self._rows = files, dict[Any, IO[bytes]]()

    def add_sheet(self, name: str, rows: Iterable[Sequence[Cell]]) -> Any:
        """Add a sheet called `name` with these `rows` of cells, and give it for openpyxl's layout.

        A cell or a table that exceeds the limits of xlsx is refused.
        """
        from tempfile import TemporaryFile

        sheet = self._book.create_sheet(name)
        self._rows[sheet] = file = self._files.enter_context(TemporaryFile())  # noqa: SIM115
        file.writelines(_rows_as_xml(sheet, rows))
        return sheet

    def to_bytes(self) -> bytes:
        """Give the content of the workbook's file."""
        self._book.save(empty := io.BytesIO())
        rows = {sheet.path.lstrip("/"): file for sheet, file in self._rows.items()}
        content = io.BytesIO()
        with ZipFile(empty) as old, ZipFile(content, "w", ZIP_DEFLATED, True, _COMPRESSION) as new:
            for name in old.namelist():
                if name in rows:
                    _write_sheet(new, name, old.read(name), rows[name])
                else:
                    new.writestr(name, old.read(name))
        return content.getvalue()


@contextmanager
def new_workbook(file: IO[bytes]) -> Iterator[NewWorkbook]:
    """Give an empty workbook, and save it to `file` if the `with` block succeeds."""
    with ExitStack() as files:
        yield (book := NewWorkbook(files))
        file.write(book.to_bytes())


def _write_sheet(archive: ZipFile, name: str, empty: bytes, rows: IO[bytes]) -> None:
    before, after = _NO_ROWS.split(_DIMENSION.sub(b"", empty))
    with archive.open(name, "w", force_zip64=2 * rows.tell() > ZIP64_LIMIT) as member:
        member.write(before + b"<sheetData>")
        rows.seek(0)
        shutil.copyfileobj(rows, member)
        member.write(b"</sheetData>" + after)


def _rows_as_xml(sheet: Any, rows: Iterable[Sequence[Cell]]) -> Iterator[bytes]:
    from openpyxl.utils import get_column_letter

    starts = [f'<c r="{get_column_letter(n)}' for n in range(1, MAX_COLUMNS + 1)]
    texts: Memo[str, str] = Memo(partial(_text, sheet))
    for count, row in enumerate(rows, 1):
        if count > MAX_ROWS or len(row) > MAX_COLUMNS:
            limit = f"{MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns"
            raise IndicHmmError(f"An xlsx sheet holds at most {limit}. Write CSV instead.")
        number = str(count)
        cells = [
            f'{start}{number}"{texts[cell] if isinstance(cell, str) else _number(sheet, cell)}'
            for start, cell in zip(starts, row, strict=False)
            if cell is not None and cell != ""
        ]
        yield f'<row r="{number}">{"".join(cells)}</row>'.encode()


def _text(sheet: Any, cell: str) -> str:
    """Give the XML of a text `cell`, from the end of its address on."""
    text = _NOT_FOR_XML.sub(lambda found: f"_x{ord(found[0]):04X}_", cell)
    if len(text) > MAX_CELL_CHARACTERS:
        raise IndicHmmError(
            f"An xlsx cell holds at most {MAX_CELL_CHARACTERS:,} characters, and "
            f"{cell[:20]!r}... has more. Write CSV instead."
        )
    style = ""
    if not text[0].isalpha():  # The text format keeps it from becoming a formula when it is edited.
        styled = _openpyxl_cell(sheet, None)
        styled.number_format = TEXT_FORMAT
        style = f' s="{styled.style_id}"'
    space = ' xml:space="preserve"' if text != text.strip() else ""
    return f'{style} t="inlineStr"><is><t{space}>{text.translate(_ENTITIES)}</t></is></c>'


def _number(sheet: Any, cell: Cell) -> str:
    """Give the XML of a number, truth value, date or time, from the end of its address on."""
    if type(cell) is int:
        return f"><v>{cell}</v></c>"
    from openpyxl.compat import safe_string
    from openpyxl.utils.datetime import to_excel

    typed = _openpyxl_cell(sheet, cell)
    if typed.data_type == "d":
        return f' s="{typed.style_id}"><v>{safe_string(to_excel(cell))}</v></c>'
    return f' t="{typed.data_type}"><v>{safe_string(cell)}</v></c>'


def _openpyxl_cell(sheet: Any, value: Cell) -> Any:
    from openpyxl.cell import WriteOnlyCell

    return WriteOnlyCell(sheet, value)
