"""The rows of a user's list, which may be a text file, a workbook or a JSON object."""

import json
from collections.abc import Iterator
from typing import Any

from spacy_indic_hmm.corpus.sheets import delimited, workbooks
from spacy_indic_hmm.corpus.sheets.cells import Row, as_text
from spacy_indic_hmm.corpus.source import Source

Rows = list[tuple[int, list[str]]]
"""Each row's number, and its cells without blanks around them."""


def json_entries(source: Source) -> dict[str, Any] | None:
    """Give the JSON object that `source` holds, or None if it is another kind of file."""
    if source.is_workbook or not "".join(source.sample).lstrip().startswith("{"):
        return None
    try:
        return dict(json.loads("\n".join(source.lines())))
    except json.JSONDecodeError as error:
        raise source.error(error.lineno, f"this is not valid JSON: {error.msg}.") from None


def tables(source: Source) -> Iterator[Rows]:
    """Give the rows of each sheet of `source`, without empty rows and comments."""
    if source.is_workbook:
        yield from map(_filled, workbooks.read_workbook(source.blocks(), source.name).values())
    else:
        delimiter = max("\t;,", key=lambda mark: sum(mark in line for line in source.sample))
        yield _filled(delimited.rough_rows(source.lines(), delimiter, width=2))


def _filled(table: list[Row]) -> Rows:
    rows = [(line, [as_text(cell).strip() for cell in cells]) for line, cells in table]
    return [(line, cells) for line, cells in rows if any(cells) and not cells[0].startswith("# ")]
