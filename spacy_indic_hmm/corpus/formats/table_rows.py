"""The rows of a table, each repaired to have one cell per column, however it was typed."""

from collections import deque
from collections.abc import Iterator
from itertools import islice

from spacy_indic_hmm.corpus.guessing.labels import is_capital_label, kind_of, share
from spacy_indic_hmm.corpus.guessing.layout import BLANKS, Layout, is_comment, split_cells
from spacy_indic_hmm.corpus.guessing.roles import SKIP, is_header, is_label_role
from spacy_indic_hmm.corpus.problems import EXTRA_CELLS, TITLE
from spacy_indic_hmm.corpus.sheets.delimited import DELIMITER_HINT
from spacy_indic_hmm.corpus.source import Source
from spacy_indic_hmm.corpus.tidying import visible

_MOST_CELL_LINES = 20


class TableRows:
    """Iterates over the rows of `source` as (line number, cells). A blank row has no cells.

    `layout` has the table's delimiter and column roles, from `find_layout`.
    """

    def __init__(self, source: Source, layout: Layout) -> None:
        self._source = source
        self._layout = layout
        self._width = len(layout.roles)
        self._word = layout.roles.index("word")
        self._seen = {
            index: set(map(visible, layout.columns[index])) - {""}
            for index, role in enumerate(layout.roles)
            if is_label_role(role)
        }
        self._capitals = {
            index for index, seen in self._seen.items() if share(is_capital_label, [*seen]) > 0.8
        }

    def __iter__(self) -> Iterator[tuple[int, list[str]]]:
        layout = self._layout
        at_start = True
        for number, line, cells in self._records():
            if cells == layout.header or (len(cells) == 1 and not visible(cells[0])):
                cells = []
            elif cells and at_start and self._is_remark(line, cells, number):
                self._source.note(TITLE, number)
                continue
            elif cells and (len(cells) != self._width or not cells[-1]):
                cells = self._fit(line, cells, number)
            at_start = not cells
            yield number, cells

    def _records(self) -> Iterator[tuple[int, str, list[str]]]:
        """Split lines into cells. Lines that one quoted cell spans are joined into one row."""
        layout = self._layout
        lines = enumerate(self._source.lines(), 1)
        ahead: deque[tuple[int, str]] = deque()
        while entry := (ahead.popleft() if ahead else next(lines, None)):
            number, line = entry
            cells = split_cells(line, layout.delimiter, layout.quoted)
            if number < layout.first_line or is_comment(line):
                is_heading = cells == layout.header and is_header(cells)
                if cells and not is_heading and not DELIMITER_HINT.fullmatch(line):
                    self._source.note(TITLE, number)
                continue
            if layout.header and '"' in line and self._opens_quote(line, cells):
                ahead += islice(lines, _MOST_CELL_LINES - len(ahead))
                cells = self._closed(line, ahead) or cells
            yield number, line, cells

    def _opens_quote(self, line: str, cells: list[str]) -> bool:
        opened = [index for index, cell in enumerate(cells) if cell.startswith('"')]
        is_quote_word = opened == [self._word] and len(cells) == self._width
        return (
            bool(opened)
            and line.count('"') % 2 == 1
            and not is_quote_word
            and cells[opened[-1]] != '"'
        )

    def _closed(self, line: str, ahead: deque[tuple[int, str]]) -> list[str] | None:
        for count, (_, following) in enumerate(ahead, 1):
            line = f"{line} {following}"
            if following.count('"') % 2:
                cells = split_cells(line, self._layout.delimiter, quoted=True)
                if len(cells) > self._width or self._layout.delimiter == BLANKS:
                    return None
                for _ in range(count):
                    ahead.popleft()
                return cells
        return None

    def _is_remark(self, line: str, cells: list[str], number: int) -> bool:
        """Say whether a line before a sentence is a comment, or a title at the top."""
        if not (line.startswith("# ") or (number == 1 and " " in line.strip())):
            return False
        pieces = line.split() if len(cells) == 1 else cells
        labelled = any(self._fits(cell, column) for cell in pieces[1:] for column in self._seen)
        return bool(self._seen) and len(pieces) > 1 and not labelled and len(cells) != self._width

    def _fits(self, cell: str, column: int) -> bool:
        label = visible(cell)
        if label in self._seen[column]:
            return True
        if any(label in seen for seen in self._seen.values()) or not label:
            return False
        kind = kind_of([label])
        return (kind == "upos" or kind is None or kind == "tag") and (
            column in self._capitals
            and self._layout.roles[column] in ("tag", "upos")
            and is_capital_label(label)
        )

    def _labels_fit(self, cells: list[str]) -> bool:
        return all(self._fits(cells[column], column) for column in self._seen)

    def _fit(self, line: str, cells: list[str], number: int) -> list[str]:
        delimiter = self._layout.delimiter
        if len(cells) < self._width and delimiter in ("\t", BLANKS):
            pieces = line.split()
            retyped = len(pieces) > len(cells) and any(
                self._fits(pieces[-1], column) for column in self._seen
            )
            if retyped or delimiter == BLANKS:
                cells, delimiter = pieces, BLANKS
        if len(cells) > self._width:
            return self._narrow(cells, delimiter, number)
        if delimiter == BLANKS and len(cells) < self._width:
            return self._widen(cells, indented=line[0].isspace())
        return cells + [""] * (self._width - len(cells))

    def _narrow(self, cells: list[str], delimiter: str, number: int) -> list[str]:
        """Shorten a row that has too many cells.

        Drop its empty cells, or rejoin a cell that has the delimiter in it, or else drop the last
        cells.
        """
        present = [cell for cell in cells if cell]
        if len(present) == self._width and delimiter == "\t":
            return present
        surplus = len(cells) - self._width
        free = [i for i, role in enumerate(self._layout.roles) if role == SKIP and i > self._word]
        for index in [*free, self._word] if delimiter != "\t" else []:
            end = index + surplus + 1
            joined = [*cells[:index], delimiter.join(cells[index:end]), *cells[end:]]
            if self._labels_fit(joined) and not (self._seen and self._labels_fit(cells)):
                return joined
        if self._seen and not any(self._fits(cells[column], column) for column in self._seen):
            cause = f"expected {self._width} columns, but found {len(cells)}."
            raise self._source.error(number, f"{cause} Correct the row, or pass --columns.")
        self._source.note(EXTRA_CELLS, number)
        return cells[: self._width]

    def _widen(self, cells: list[str], indented: bool) -> list[str]:
        """Pad a whitespace-separated row that has too few cells.

        Whitespace does not show which cell is missing, so each label goes to a column that has such
        labels.
        """
        if self._word == 0 and indented and len(cells) == self._width - 1:
            wordless = ["", *cells]
            if self._labels_fit(wordless):
                return wordless
        row = cells[: self._word + 1]
        rest = cells[self._word + 1 :]
        for index, cell in enumerate(rest):
            last = self._width - (len(rest) - index)
            homes = (c for c in self._seen if len(row) <= c <= last and self._fits(cell, c))
            row += [""] * (next(homes, len(row)) - len(row)) + [cell]
        return row + [""] * (self._width - len(row))
