"""A word a row: columns between tabs or blanks, and CSV or TSV with a header."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from spacy_indic_hmm.corpus.cleaning import Draft, check_length, visible
from spacy_indic_hmm.corpus.formats.cells import decimals, filled, numbers, one_line
from spacy_indic_hmm.corpus.formats.conll import parse_heads, probabilities
from spacy_indic_hmm.corpus.formats.layout import OWN_HEADER, Layout, find_layout
from spacy_indic_hmm.corpus.formats.roles import LAYER_OF, UNSURE
from spacy_indic_hmm.corpus.formats.rows import Rows
from spacy_indic_hmm.corpus.sentence import LABEL_LAYERS, Sentence
from spacy_indic_hmm.corpus.source import Source

# A spreadsheet would run these as formulas, so we write an apostrophe before them.
_FORMULA = re.compile(r"'*+[=+@-].", re.DOTALL)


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
            f"{','.join(layout.roles)} with tag, upos, lang, chunk or _ (skip) for each {UNSURE}.",
        )
    if source.columns and not layout.columns[0] and layout.regularity == 0:
        cause = f"--columns names {len(source.columns)} columns, but no row has that many."
        raise source.error(layout.first_line, f"{cause} Write _ for each one to skip.")
    return layout


def read_table(source: Source) -> Iterator[Draft]:
    if source.is_empty:
        return
    layout = _checked_layout(source)
    rows: list[list[str]] = []
    lines: list[int] = []
    boundary = _Boundary(layout.roles)
    for number, cells in Rows(source, layout):
        if boundary.comes_before(cells) and rows:
            yield _sentence(rows, lines, layout, source), lines
            rows, lines = [], []
        if cells:
            rows.append(cells)
            lines.append(number)
            check_length(len(rows), source, number)
    if rows:
        yield _sentence(rows, lines, layout, source), lines


class _Boundary:
    """Finds where sentences begin: at a new id, or else after a blank row or a falling index."""

    def __init__(self, roles: list[str]) -> None:
        self._id = roles.index("sentence") if "sentence" in roles else None
        self._index = roles.index("index") if "index" in roles else None
        self._last = ""

    def comes_before(self, cells: list[str]) -> bool:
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
        rows = [[_unguard(cell) for cell in cells] for cells in rows]
    columns = dict(zip(layout.roles, zip(*rows, strict=True), strict=True))
    sentence = Sentence(list(columns["word"]), confidence=probabilities(columns.get("confidence")))
    for role, layer in LAYER_OF.items():
        if role in columns and layer in LABEL_LAYERS:
            setattr(sentence, layer, list(columns[role]))
    if "head" in columns:
        sentence.heads = parse_heads(columns["head"], lines, source)
    if "space" in columns:
        spaces = [cell.lower() not in ("no", "false", "0") for cell in columns["space"]]
        sentence.spaces = None if all(spaces) else spaces
    if "sentence" in columns:
        sentence.id = visible(columns["sentence"][0]) or None
    return sentence


def _guard(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def _unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _column(sentence: Sentence, role: str, missing: str) -> Sequence[str]:
    length = len(sentence.words)
    if role == "word":
        return one_line(sentence.words)
    if role == "index":
        return numbers(range(1, length + 1), length)
    layer = getattr(sentence, LAYER_OF[role]) if role in LAYER_OF else None
    if layer is None or LAYER_OF[role] in LABEL_LAYERS:
        return filled(layer, length, missing)
    if role == "space":
        return ["yes" if space else "no" for space in layer]
    return numbers(layer, length) if role == "head" else decimals(layer)


def _rows(
    sentence: Sentence, name: str, roles: Sequence[str], missing: str
) -> Iterator[tuple[str, ...]]:
    names = [name] * len(sentence.words)
    columns = [names if role == "sentence" else _column(sentence, role, missing) for role in roles]
    return zip(*columns, strict=True)


def write_columns(sentences: Iterable[Sentence], roles: Sequence[str]) -> Iterator[str]:
    for number, sentence in enumerate(sentences, 1):
        yield "\n".join(map("\t".join, _rows(sentence, str(number), roles, "_"))) + "\n\n"


def write_headed(
    delimiter: str, sentences: Iterable[Sentence], roles: Sequence[str]
) -> Iterator[str]:
    roles = ["sentence", "word", *(role for role in roles if role not in ("sentence", "word"))]
    yield delimiter.join([*OWN_HEADER, *roles[2:]]) + "\n"
    name = ""
    for number, sentence in enumerate(sentences, 1):
        wanted = one_line([sentence.id or str(number)])[0]
        name = wanted if wanted != name else f"{wanted}.{number}"  # Or the two would merge.
        text = io.StringIO()
        rows = (map(_guard, cells) for cells in _rows(sentence, name, roles, ""))
        csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
        yield text.getvalue()
