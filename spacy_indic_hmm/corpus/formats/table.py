"""Tables with one word per row: columns between tabs or spaces, and CSV or TSV with a header."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice, pairwise
from operator import itemgetter

from spacy_indic_hmm.corpus.cleaning import Draft, check_length
from spacy_indic_hmm.corpus.formats.cells import as_cells, one_line, parse_cells
from spacy_indic_hmm.corpus.formats.table_rows import TableRows
from spacy_indic_hmm.corpus.guessing.layout import OWN_HEADER, Layout, find_layout
from spacy_indic_hmm.corpus.guessing.roles import SKIP, UNSURE
from spacy_indic_hmm.corpus.layers import by_role
from spacy_indic_hmm.corpus.problems import CUT_AT_MARKS, UNUSED_CELL
from spacy_indic_hmm.corpus.sentence import Sentence
from spacy_indic_hmm.corpus.sheets.writing import csv_text, unguarded
from spacy_indic_hmm.corpus.source import Source
from spacy_indic_hmm.corpus.tidying import visible
from spacy_indic_hmm.text.sentences import sentence_ends

_Row = tuple[int, list[str]]
"""A row's line number and cells."""

_ROWS_AT_ONCE = 1000
_LONG_SENTENCE = 100


def _checked_layout(source: Source) -> Layout:
    layout = find_layout(source.sample, source.columns)
    if layout is None or "word" not in layout.roles:
        raise source.error(
            1, "found no column of words. Name the columns, as in --columns word,tag."
        )
    if UNSURE in layout.roles:
        index = layout.roles.index(UNSURE)
        seen = ", ".join(list(dict.fromkeys(layout.columns[index]))[:3])
        raise source.error(
            layout.first_line,
            f"cannot tell what column {index + 1} holds ({seen}). Pass --columns "
            f"{','.join(layout.roles)} with tag, upos, lang, chunk, entity, lemma or _ (skip) "
            f"for each {UNSURE}.",
        )
    if source.columns and not layout.columns[0] and layout.regularity == 0:
        cause = f"--columns names {len(source.columns)} columns, but no row has that many."
        raise source.error(layout.first_line, f"{cause} Write _ for each one to skip.")
    return layout


def read_table(source: Source) -> Iterator[Draft]:
    """Read the sentences of `source`, guessing the delimiter and any column roles not given."""
    if source.is_empty:
        return
    layout = _checked_layout(source)
    rows = iter(TableRows(source, layout))
    if source.sentence_end or _has_breaks(source, layout):
        groups = _grouped(rows, _Boundary(layout.roles, source.sentence_end), source)
    else:
        groups = _cut_at_marks(rows, layout.roles.index("word"), source)
    for group in groups:
        lines = [line for line, _ in group]
        yield _sentence([cells for _, cells in group], lines, layout, source), lines


def _has_breaks(source: Source, layout: Layout) -> bool:
    """Whether ids, word numbers or blank rows show where the first sentences end."""
    if {"sentence", "index", "head"}.intersection(layout.roles):
        return True
    rows = (bool(cells) for _, cells in TableRows(source.excerpt(), layout))
    return sum(is_filled for is_filled, _ in groupby(rows)) > 1


def _grouped(rows: Iterator[_Row], boundary: "_Boundary", source: Source) -> Iterator[list[_Row]]:
    group: list[_Row] = []
    for line, cells in rows:
        if boundary.comes_before(cells) and group:
            yield group
            group = []
        if cells:
            group.append((line, cells))
            check_length(len(group), source, line)
    if group:
        yield group


def _cut_at_marks(rows: Iterator[_Row], word: int, source: Source) -> Iterator[list[_Row]]:
    """Split rows into sentences at sentence-final punctuation, as raw text is split.

    A blank row, if the file turns out to have one, also ends a sentence.
    """
    is_noted = False
    for _, block in filter(itemgetter(0), groupby(rows, lambda row: bool(row[1]))):
        held: list[_Row] = []
        while more := list(islice(block, max(_ROWS_AT_ONCE, len(held)))):
            held += more
            words = [cells[word] for _, cells in held]
            starts = [0, *sentence_ends(words)[:-1]]
            if not is_noted and (len(starts) > 1 or _seems_several(words)):
                source.note(CUT_AT_MARKS, held[0][0])
                is_noted = True
            yield from (held[start:end] for start, end in pairwise(starts))
            held = held[starts[-1] :]
            check_length(len(held), source, held[-1][0])
        yield held


def _seems_several(words: list[str]) -> bool:
    """Say whether `words` are too many for one sentence, or end in a sign that occurs earlier."""
    return len(words) > _LONG_SENTENCE or (not words[-1][:1].isalnum() and words[-1] in words[:-1])


class _Boundary:
    """Finds where sentences begin: at a new id, or else after a blank row or a falling index.

    A sentence also begins after the word `mark`, if that is given.
    """

    def __init__(self, roles: list[str], mark: str | None) -> None:
        self._word, self._mark, self._is_marked = roles.index("word"), mark, False
        self._id = roles.index("sentence") if "sentence" in roles else None
        self._index = roles.index("index") if "index" in roles else None
        self._last = ""

    def comes_before(self, cells: list[str]) -> bool:
        was_marked, self._is_marked = (
            self._is_marked,
            bool(cells) and cells[self._word] == self._mark,
        )
        return self._is_numbered_anew(cells) or was_marked

    def _is_numbered_anew(self, cells: list[str]) -> bool:
        column = self._index if self._id is None else self._id
        if not cells or column is None:
            return not cells and self._id is None
        last = self._last
        self._last = this = visible(cells[column]) or last
        if self._id is not None:
            return this != last
        return bool(cells[column]) and (len(this), this) <= (len(last), last)


def _sentence(rows: list[list[str]], lines: list[int], layout: Layout, source: Source) -> Sentence:
    if layout.header[:2] == OWN_HEADER:
        rows = [list(map(unguarded, cells)) for cells in rows]
    _note_unused(rows, lines, layout, source)
    columns = dict(zip(layout.roles, zip(*rows, strict=True), strict=True))
    sentence = Sentence(list(columns["word"]))
    for role, layer in by_role().items():
        if role in columns:
            sentence.set(layer.name, parse_cells(layer, columns[role], lines, source))
    if "sentence" in columns:
        sentence.id = visible(columns["sentence"][0]) or None
    return sentence


def _note_unused(rows: list[list[str]], lines: list[int], layout: Layout, source: Source) -> None:
    """Report the cells that are skipped without the user having asked for that.

    They are the cells of columns guessed to be irrelevant, and words in a column of numbers.
    """
    for column, role in enumerate(layout.roles):
        if (role == SKIP and not source.columns) or role in ("index", "confidence"):
            is_content = str.isalnum if role == SKIP else str.isalpha
            for cells, line in zip(rows, lines, strict=True):
                if any(map(is_content, cells[column])):
                    source.note(UNUSED_CELL, line)


def _column(sentence: Sentence, role: str, missing: str) -> Sequence[str]:
    length = len(sentence.words)
    if role == "word":
        return one_line(sentence.words)
    if role == "index":
        return list(map(str, range(1, length + 1)))
    layer = by_role().get(role)
    return as_cells(layer, sentence, missing) if layer else [missing] * length


def _rows(
    sentence: Sentence, name: str, roles: Sequence[str], missing: str
) -> Iterator[tuple[str, ...]]:
    names = [name] * len(sentence.words)
    columns = [names if role == "sentence" else _column(sentence, role, missing) for role in roles]
    return zip(*columns, strict=True)


def write_columns(sentences: Iterable[Sentence], roles: Sequence[str]) -> Iterator[str]:
    """Give `sentences` as tab-separated rows, one per word, with a blank line after each sentence.

    `roles` says what each column holds, such as "word" or "tag". A missing value is written as _.
    """
    for number, sentence in enumerate(sentences, 1):
        yield "\n".join(map("\t".join, _rows(sentence, str(number), roles, "_"))) + "\n\n"


def write_headed(
    delimiter: str, sentences: Iterable[Sentence], roles: Sequence[str]
) -> Iterator[str]:
    """Give `sentences` as a header and one row per word, with `delimiter` between the cells.

    The first columns are the sentence id and the word. `roles` says what the other columns hold,
    such as "tag".
    """
    roles = ["sentence", "word", *(role for role in roles if role not in ("sentence", "word"))]
    yield delimiter.join([*OWN_HEADER, *roles[2:]]) + "\n"
    name = ""
    for number, sentence in enumerate(sentences, 1):
        wanted = one_line([sentence.id or str(number)])[0]
        # Adjacent sentences with the same id would be read back as one.
        name = wanted if wanted != name else f"{wanted}.{number}"
        yield csv_text(_rows(sentence, name, roles, ""), delimiter)
