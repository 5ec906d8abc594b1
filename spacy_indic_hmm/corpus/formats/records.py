"""Find the sentences of a file that has one sentence per line, or per spreadsheet cell."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from spacy_indic_hmm.corpus.guessing.labels import share
from spacy_indic_hmm.corpus.problems import TITLE, UNUSED_CELL
from spacy_indic_hmm.corpus.sheets.delimited import DELIMITER_HINT, split_rows
from spacy_indic_hmm.corpus.source import Source
from spacy_indic_hmm.corpus.tidying import visible

NumberedCells = Iterator[tuple[int, list[str]]]
"""Each row's line number and cells."""
IsLabelled = Callable[[str], object]
"""Whether a piece of text has the tags or brackets of the format."""

_ELEMENT = r"(?:s|sentence|corpora)(?:\s[^<>]*)?>"
MARKUP = re.compile(rf"^\s*<{_ELEMENT}|</{_ELEMENT}\s*$", re.IGNORECASE)
_HEADING = re.compile(r"(?:(?:sent(?:ence)?|tagged|id|value|text)[\s_-]*){1,4}", re.IGNORECASE)
_ID = re.compile(r"\s*(?=\S{0,100}[0-9])(\S+)\s+(.*)")
_LABELLING = re.compile(r"[_/\\|<]\S*|[()\[\]]")
_QUOTED_CELL_END = re.compile(r'[A-Z\]>]"(?:$|[,;\t])')


class Record(NamedTuple):
    """One sentence's `text`, still unparsed, with its `line` and any `id`."""

    line: int
    id: str | None
    text: str


def records(source: Source, is_labelled: IsLabelled, format: str = "") -> Iterator[Record]:
    """Give each sentence of `source`, with any id that stands before it, as in ILCI's files.

    `is_labelled` says whether a text has the format's tags or brackets. If several columns label
    the same sentences, the user must choose one, and the error names `format` in its advice.
    Without a `format` this is a trial reading, which takes every column of sentences.
    """
    sample = list(filter(is_labelled, source.sample))
    is_sheet = bool(sample) and _is_sheet(source, is_labelled)
    split = _cell_splitter(sample) if is_sheet else _line_splitter(sample, is_labelled)
    columns = list(zip(*(cells for _, cells in split(sample)), strict=True))
    texts = [place for place, column in enumerate(columns) if share(is_labelled, column) > 0.5]
    if format and len(texts) > 1 and (source.columns or _are_versions(columns, texts)):
        texts = [_chosen_column(source, texts, len(columns), format)]
    has_begun = False
    for line, cells in split(source.lines()):
        filled = [cell for cell in map(str.strip, cells) if cell]
        if (len(cells) > 1 or not has_begun) and all(map(_HEADING.fullmatch, filled)):
            continue
        if line == 1 and DELIMITER_HINT.fullmatch(source.sample[0]):
            continue
        if is_sheet and not has_begun and not any(map(is_labelled, cells)):
            source.note(TITLE, line)
            continue
        has_begun = True
        yield from _of_row(source, line, cells, texts or [len(cells) - 1])


def _are_versions(columns: Sequence[Sequence[str]], texts: list[int]) -> bool:
    """Say whether the columns `texts` repeat the same words, as when each is one annotator's."""
    words = ([tuple(_LABELLING.sub(" ", cell).split()) for cell in columns[x]] for x in texts)
    repeats = [len(set(row)) < len(row) for row in zip(*words, strict=True)]
    return 2 * sum(repeats) >= len(repeats)


def _chosen_column(source: Source, texts: list[int], width: int, format: str) -> int:
    if source.columns and (place := source.columns.index("word")) in texts:
        return place
    example = ",".join("word" if place == texts[0] else "_" for place in range(width))
    raise source.error(
        1,
        f"columns {' and '.join(str(place + 1) for place in texts)} label the same sentences. "
        f"Name the column to read, as in --from {format} --columns {example}.",
    )


def _of_row(source: Source, line: int, cells: list[str], texts: list[int]) -> Iterator[Record]:
    name = None
    for place, cell in enumerate(cells):
        if place in texts:
            yield Record(line, name, MARKUP.sub("", cell) if ">" in cell else cell)
        elif place < texts[0] and not name and _ID.fullmatch(f"{cell.strip()} "):
            name = visible(cell)
        elif cell.strip() and not source.columns:
            source.note(UNUSED_CELL, line)


def _is_sheet(source: Source, is_labelled: IsLabelled) -> bool:
    top = takewhile(lambda line: not is_labelled(line), source.sample)
    rows = (re.split("[,;\t]", line.strip()) for line in top)
    is_headed = any(len(cells) > 1 and any(map(_HEADING.fullmatch, cells)) for cells in rows)
    return source.is_sheet or is_headed or any(map(_QUOTED_CELL_END.search, source.sample))


def _cell_splitter(sample: Sequence[str]) -> Callable[[Iterable[str]], NumberedCells]:
    """Make a function that splits rows at the delimiter that every row of `sample` has.

    The narrowest row sets the number of cells. Any further delimiter is text in the last cell.
    """
    widths = {mark: min(len(row.cells) for row in split_rows(sample, mark)) for mark in ",;\t"}
    mark = max(widths, key=lambda mark: (widths[mark], mark == "\t" and widths[mark] > 1))
    return partial(_cells, mark, widths[mark])


def _cells(mark: str, width: int, lines: Iterable[str]) -> NumberedCells:
    for line, cells, _ in split_rows(lines, mark, width):
        padded = cells + [""] * (width - len(cells))
        yield line, [*padded[: width - 1], mark.join(padded[width - 1 :]).rstrip(mark)]


def _line_splitter(
    sample: Sequence[str], is_labelled: IsLabelled
) -> Callable[[Iterable[str]], NumberedCells]:
    def with_id(line: str) -> list[str]:
        found = _ID.fullmatch(line)
        return list(found.groups()) if found and not is_labelled(found[1]) else ["", line]

    ids = [with_id(line)[0] for line in sample]
    has_ids = share(bool, ids) > 0.8 and (len(set(ids)) > 1 or "\t" in sample[0])
    return lambda lines: enumerate((with_id(x) if has_ids else [x] for x in lines), 1)
