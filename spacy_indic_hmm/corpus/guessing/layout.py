"""Work out a table's delimiter, header and columns from its first lines."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from spacy_indic_hmm.corpus.guessing.labels import (
    is_capital_label,
    kind_of,
    may_be_label,
    repeats,
    share,
)
from spacy_indic_hmm.corpus.guessing.roles import guess_roles, is_header, is_label_role, role_of
from spacy_indic_hmm.corpus.tidying import visible

BLANKS = " "
OWN_HEADER = ["sent_id", "word"]
"""The first two headings of the CSV and TSV corpora that this package writes."""
_DELIMITERS = ("\t", ",", ";", "|", BLANKS)
_MOST_TITLE_LINES = 20
_MOST_COLUMNS = 100
_COMMENT = re.compile(r"#\s*+\w[\w .-]{0,40}=\s|-DOCSTART-|# id \S++(?>(?:\s++\w++=\S*+)*)\s*$")
_QUOTED = re.compile(r'"((?>(?:[^"]|"")*))"')
_RAGGED = 0.3
_CELL = {
    mark: re.compile(
        rf"(?:^|(?<=[{mark}]))(?: *+{_QUOTED.pattern}[^\S{mark}]*+(?=[{mark}]|$)|([^{mark}]*+))"
    )
    for mark in _DELIMITERS
}


def is_comment(line: str) -> bool:
    """Say whether `line` is metadata, such as "# sent_id = 1", "# id 7" or -DOCSTART-."""
    return _COMMENT.match(line) is not None


def split_cells(line: str, delimiter: str, quoted: bool) -> list[str]:
    """Split `line` into cells at `delimiter`, and drop the empty cells at its end.

    The delimiter `BLANKS` means any run of whitespace. With `quoted`, a cell may be in double
    quotes, as in CSV. The csv module is no use here: it takes the word " for the start of a cell
    that never ends.
    """
    if delimiter == BLANKS:
        return line.split()
    if quoted and '"' in line:
        found = _CELL[delimiter].findall(line)
        cells = [(inner.replace('""', '"') or bare).strip() for inner, bare in found]
    else:
        cells = list(map(str.strip, line.split(delimiter)))
    while cells and not cells[-1]:
        cells.pop()
    return cells


@dataclass(slots=True)
class Layout:
    """How a table's cells are separated and quoted, and the role of each column.

    A role says what a column holds, such as "word" or "tag". The sample is the file's first lines.
    """

    delimiter: str
    quoted: bool
    header: list[str]
    first_line: int
    """The number of the first line after any title and header."""
    roles: list[str]
    columns: list[list[str]]
    """Each column's cells, from the sample's complete rows."""
    regularity: float
    """The fraction of the sample's rows that are complete."""

    def labels(self) -> list[list[str]]:
        """Give the sample's values of each column of labels."""
        pairs = zip(self.roles, self.columns, strict=True)
        return [
            [label for label in map(visible, column) if label not in ("", "_")]
            for role, column in pairs
            if is_label_role(role)
        ]

    def words(self) -> list[str]:
        return self.columns[self.roles.index("word")] if "word" in self.roles else []

    def is_plausible(self) -> bool:
        """Say whether most rows are one word and its labels, unlike in a table of texts."""
        if self.regularity < 0.5 or share(lambda word: " " in word, self.words()) > 0.3:
            return False
        return bool(self.header) or any(
            self.delimiter == "\t" or share(is_capital_label, x) > 0.8 or _is_closed(x)
            for x in filter(None, self.labels())
        )

    def is_headed(self) -> bool:
        """Say whether the headings prove the table to be a corpus, whatever its labels are."""
        if self.delimiter == BLANKS or not self.header or not self.words():
            return False
        are_words = "sentence" in self.roles or "word" in map(role_of, self.header)
        are_labels = [share(may_be_label, labels) > 0.8 for labels in self.labels() if labels]
        return self.header[:2] == OWN_HEADER or (are_words and any(are_labels) and all(are_labels))


def _is_closed(labels: list[str]) -> bool:
    """Say whether `labels` are from a closed set.

    One known label is not enough, since a word of prose, such as "in", may spell a tag.
    """
    return repeats(labels) or (kind_of(labels) is not None and len(labels) > 1)


def find_layout(
    sample: Sequence[str], roles: list[str] | None = None, *, ragged: bool = True
) -> Layout | None:
    """Try each delimiter on `sample`, a file's first lines, and give the best layout or None.

    `roles` says what each column holds, if the user gave that. Otherwise the roles are guessed. If
    `ragged` is false, a layout with few complete rows is dropped early, which dismisses prose
    quickly.
    """
    lines = [(n, line) for n, line in enumerate(sample, 1) if line.strip() and not is_comment(line)]
    marks = [mark for mark in _DELIMITERS if mark == BLANKS or any(mark in x for _, x in lines)]
    layouts = [layout for mark in marks if (layout := _layout(lines, mark, roles, ragged))]
    return max(layouts, key=_merit, default=None)


def _merit(layout: Layout) -> tuple[bool, bool, float]:
    known = sum(bool(kind_of(column)) for column in layout.labels())
    # Splitting at whitespace also splits at tabs but loses empty cells, so it must do clearly
    # better than the other delimiters to win.
    handicap = 0.3 if layout.delimiter == BLANKS else 0.0 if layout.delimiter == "\t" else 0.1
    fit = layout.regularity - handicap + 0.5 * bool(known)
    return len(layout.roles) > 1 and layout.regularity > _RAGGED, bool(layout.header), fit


def _layout(
    lines: list[tuple[int, str]], delimiter: str, roles: list[str] | None, ragged: bool
) -> Layout | None:
    quoted = delimiter != "\t" or _tabs_are_quoted([line for _, line in lines])
    rows = [(n, cells) for n, line in lines if (cells := split_cells(line, delimiter, quoted))]
    top = next((i for i, row in enumerate(rows[:_MOST_TITLE_LINES]) if is_header(row[1])), None)
    if top is not None and any(_is_data(cells) for _, cells in rows[:top]):
        top = None
    if top is None and not roles:
        top = _unnamed_header([cells for _, cells in rows])
    first_line, header = (0, []) if top is None else rows[top]
    body = [cells for number, cells in rows if number > first_line and cells != header]
    width = len(roles or header) or _usual_width(body)
    if not 0 < width <= _MOST_COLUMNS:
        return None
    fitting = [
        cells + [""] * (width - len(cells))
        for cells in body
        if len(cells) == width or (header and delimiter != BLANKS and 1 < len(cells) < width)
    ]
    regularity = len(fitting) / len(body) if body else 1.0
    if regularity <= _RAGGED and not ragged:
        return None
    columns = [[cells[index] for cells in fitting] for index in range(width)]
    roles = roles or guess_roles(header, columns)
    return Layout(delimiter, quoted, header, first_line + 1, roles, columns, regularity)


def _usual_width(rows: list[list[str]]) -> int:
    """Give the commonest number of cells, or a greater one that is also common."""
    counts = Counter(map(len, rows))
    most = max(counts.values(), default=0)
    return max((width for width, count in counts.items() if count * 2 >= most), default=0)


def _is_data(cells: list[str]) -> bool:
    return 1 < len(cells) <= 5 and any(
        kind_of([cell]) for cell in cells[1:] if len(cell) > 1 and not role_of(cell)
    )


def _unnamed_header(rows: list[list[str]]) -> int | None:
    """Give the index of a header row whose headings are unknown, or None.

    Such a row is recognised by its cells being unlike the labels below them. This is a guess, so
    the reader reports the row as skipped.
    """
    width = _usual_width(rows)
    top = next((index for index, cells in enumerate(rows) if len(cells) == width), None)
    if top is None or top > _MOST_TITLE_LINES or width > _MOST_COLUMNS:
        return None
    if not all(cell[:1].isalpha() for cell in rows[top] if cell):
        return None
    below = [cells for cells in rows[top + 1 :] if len(cells) == width]
    odd = []
    for heading, *cells in zip(map(visible, rows[top]), *below, strict=True):
        column = [label for label in map(visible, cells) if label]
        if len(column) > 2 and kind_of(column):
            plain = len(heading) > 2 and not is_capital_label(heading) and "+" not in heading
            odd.append(plain and heading not in column and not kind_of([heading.upper()]))
    return top if odd and all(odd) else None


def _tabs_are_quoted(lines: list[str]) -> bool:
    """Tell a spreadsheet's quoting from words that have quotation marks."""
    if lines and lines[0].split()[:2] == OWN_HEADER:
        return True
    cells = [cell for line in lines for cell in map(str.strip, line.split("\t")) if cell]
    with_quotes = [cell for cell in cells if '"' in cell]
    if not with_quotes or not all(map(_QUOTED.fullmatch, with_quotes)):
        return False
    had_to = share(lambda cell: any(mark in cell[1:-1] for mark in '",;'), with_quotes) == 1
    return had_to or len(with_quotes) * 2 > len(cells)
