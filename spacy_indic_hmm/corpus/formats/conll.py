"""Read the ten columns of CoNLL-U and of CoNLL-X."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from spacy_indic_hmm.corpus.chunks import from_names
from spacy_indic_hmm.corpus.cleaning import Draft, check_length
from spacy_indic_hmm.corpus.problems import ELIDED_WORD, TITLE
from spacy_indic_hmm.corpus.sentence import Extras, Labels, Sentence, completed
from spacy_indic_hmm.corpus.source import Source
from spacy_indic_hmm.corpus.tidying import visible

WIDTH = 10
ROW_ID = re.compile(r"[0-9]{1,9}(?:[-.][0-9]{1,9})?")
HEAD = re.compile(r"[0-9]+|_")
ELIDED = "NULL"
"""Stands for an elided word in the IIIT treebanks."""
LITERAL = "literal-yes"
"""Our feature for a word that really is NULL."""
SENTENCE_ID = re.compile(r"#\s*sent_id\s*=(.*)")


@dataclass(slots=True)
class _Block:
    rows: list[list[str]] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    other_rows: dict[int, list[str]] = field(default_factory=dict)


def split_row(line: str) -> list[str]:
    """Split at tabs, or at blanks of any kind if only that gives the ten columns."""
    cells = line.split("\t")
    if len(cells) == WIDTH:
        return [cell.strip() for cell in cells] if " " in line or "\xa0" in line else cells
    cells = [cell for cell in map(str.strip, cells) if cell]
    return cells if len(cells) == WIDTH else line.split()


def _blocks(source: Source, name: str, widths: Sequence[int]) -> Iterator[_Block]:
    block = _Block()
    for number, line in enumerate(source.lines(), 1):
        text = line.strip()
        if not text or text[0] == "#":
            if block.rows and not text:
                yield block
                block = _Block()
            block.comments += [text] if text else []
            check_length(len(block.comments), source, number)
            continue
        cells = split_row(line)
        if len(cells) not in widths:
            cause = f"a {name} row has {WIDTH} columns between tabs, but this has {len(cells)}."
            raise source.error(number, cause)
        if block.rows and (cells[0] == "1" or cells[0].startswith("1-")):
            yield block  # The blank line is missing.
            block = _Block()
        _add_row(block, cells + ["_"] * (WIDTH - len(cells)), source, number)
    if block.rows:
        yield block
    elif block.comments:
        source.note(TITLE, number)


def _add_row(block: _Block, cells: list[str], source: Source, number: int) -> None:
    count = len(block.rows)
    if cells[0] == str(count + 1) or visible(cells[0]) == str(count + 1):
        block.rows.append(cells)
        block.lines.append(number)
        check_length(count + 1, source, number)
    elif ROW_ID.fullmatch(cells[0]) and not cells[0].isdigit():
        block.other_rows.setdefault(count, []).append("\t".join(cell or "_" for cell in cells))
        check_length(len(block.other_rows[count]), source, number)
    else:
        raise source.error(number, f"expected word number {count + 1}, not {cells[0][:20]!r}.")


def parse_heads(cells: Sequence[str], lines: list[int], source: Source) -> list[int | None] | None:
    heads: list[int | None] = []
    for cell, line in zip(map(visible, cells), lines, strict=True):
        if cell in ("_", ""):
            heads.append(None)
        elif cell.isdecimal() and len(cell) < 10 and int(cell) <= len(cells):
            heads.append(int(cell))
        else:
            raise source.error(line, f"the head {cell[:20]!r} is not a word of this sentence.")
    return None if heads.count(None) == len(heads) else heads


def _column(cells: Sequence[str]) -> list[str]:
    return [cell or "_" for cell in cells]


def _layer(cells: Sequence[str]) -> Labels | None:
    return None if cells.count("_") == len(cells) else list(cells)


def values_of(key: str, cells: Sequence[str]) -> Labels | None:
    """Give what follows `key`, such as "Lang=", in each cell of a|b|c items."""
    if key not in "".join(cells):
        return None
    key = f"|{key}"
    return [visible(f"|{cell}".partition(key)[2].partition("|")[0]) or None for cell in cells]


def languages_of(misc: Sequence[str]) -> Labels | None:
    return completed(values_of("LangLabel=", misc), values_of("Lang=", misc))


def ranges(extras: Extras) -> Iterator[tuple[int, int, list[str]]]:
    """Give the start, end and cells of each multiword token."""
    length = len(extras.columns["MISC"])
    for start, rows in extras.other_rows.items():
        for cells in (row.split("\t") for row in rows):
            if "-" in cells[0] and start < (end := int(cells[0].partition("-")[2])) <= length:
                yield start, end, cells


def spaces_of(extras: Extras) -> list[bool] | None:
    misc = extras.columns["MISC"]
    spaces = ["SpaceAfter=No" not in cell for cell in misc]
    for start, end, cells in ranges(extras):
        spaces[start:end] = [*[False] * (end - start - 1), "SpaceAfter=No" not in cells[-1]]
    return None if all(spaces) else spaces


def probabilities(cells: Sequence[str | None] | None) -> list[float] | None:
    """Give the cells as numbers, if each of them is one between 0 and 1."""
    try:
        values = [float((cell or "").replace(",", ".")) for cell in cells or ()]
    except ValueError:
        return None
    return values if values and all(0 <= value <= 1 for value in values) else None


def read_conllu(source: Source) -> Iterator[Draft]:
    for block in _blocks(source, "CoNLL-U", [WIDTH]):
        _, words, lemmas, upos, tags, feats, heads, deprels, deps, misc = zip(
            *block.rows, strict=True
        )
        kept = {"lemmas": lemmas, "features": feats, "enhanced dependencies": deps, "MISC": misc}
        columns = {name: _column(cells) for name, cells in kept.items()}
        extras = Extras("conllu", columns, block.comments, block.other_rows)
        ids = (match[1].strip() for match in map(SENTENCE_ID.match, block.comments) if match)
        sentence = Sentence(
            list(words),
            tags=_layer(tags),
            upos=_layer(upos),
            langs=languages_of(misc),
            chunks=from_names(values_of("ChunkId=", misc) or ()),
            heads=parse_heads(heads, block.lines, source),
            deprels=_layer(deprels),
            confidence=probabilities(values_of("Confidence=", misc)),
            spaces=spaces_of(extras),
            id=next(ids, None),
            extras=extras,
        )
        yield sentence, block.lines


def read_conllx(source: Source) -> Iterator[Draft]:
    for block in _blocks(source, "CoNLL-X", [8, WIDTH]):
        _, words, lemmas, coarse, tags, feats, heads, deprels, _, _ = zip(*block.rows, strict=True)
        kept = {"lemmas": lemmas, "coarse tags": coarse, "features": feats}
        sentence = Sentence(
            list(words),
            tags=_layer(tags) or _layer(coarse),
            chunks=from_names(values_of("chunkId-", feats) or ()),
            heads=parse_heads(heads, block.lines, source),
            deprels=_layer(deprels),
            extras=Extras("conllx", {name: _column(cells) for name, cells in kept.items()}),
        )
        real = [i for i, word in enumerate(words) if word != ELIDED or LITERAL in feats[i]]
        for _ in block.comments:
            source.note(TITLE, block.lines[0] - len(block.comments))
        if len(real) < len(words):
            for index in sorted(set(range(len(words))).difference(real)):
                source.note(ELIDED_WORD, block.lines[index])
            sentence = sentence.select(real)
        yield sentence, [block.lines[index] for index in real]
