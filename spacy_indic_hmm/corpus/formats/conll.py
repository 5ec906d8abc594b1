"""Read the ten columns of CoNLL-U and of CoNLL-X."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from spacy_indic_hmm.corpus.chunks import from_names
from spacy_indic_hmm.corpus.cleaning import Draft, check_length
from spacy_indic_hmm.corpus.formats import analyses
from spacy_indic_hmm.corpus.formats.cells import parse_cells
from spacy_indic_hmm.corpus.labels import Labels, completed
from spacy_indic_hmm.corpus.layers import LAYERS, Layer
from spacy_indic_hmm.corpus.problems import ELIDED_WORD, MAX_SENTENCE_WORDS, TITLE
from spacy_indic_hmm.corpus.sentence import Extras, Sentence
from spacy_indic_hmm.corpus.source import Source
from spacy_indic_hmm.corpus.tidying import visible
from spacy_indic_hmm.memo import Memo

COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
WIDTH = len(COLUMNS)
KEPT_COLUMNS = {"DEPS": "enhanced dependencies", "MISC": "MISC"}
"""The columns that a sentence's `extras` hold, each with the name that it has there."""
OTHER_KEYS = {"Lang": ("LangLabel",), "ChunkId": ("ChunkType",), "NE": ("NER", "ner", "name")}
"""For some keys of MISC, other keys for the same layer. Stanza writes ner, and spaCy reads name."""
CONLLX_FEATURES = "other CoNLL-X features"
ROW_ID = re.compile(r"[0-9]{1,9}(?:[-.][0-9]{1,9})?")
HEAD = re.compile(r"[0-9]+|_")
ELIDED = "NULL"
"""Stands for an elided word in the IIIT treebanks."""
LITERAL = "literal-yes"
"""The item that we write in CoNLL-X's FEATS column for a word that really is "NULL"."""
ENTITY = re.compile(
    rf"(?<![^|])(?:(?:NE|{'|'.join(OTHER_KEYS['NE'])})=)?([BIESLU]-[^|=]+|O)(?![^|])"
)
SENTENCE_ID = re.compile(r"#\s*sent_id\s*=(.*)")

_entity_in: Memo[str, str | None] = Memo(
    lambda cell: match[1] if (match := ENTITY.search(cell)) else None, 5_000
)


@dataclass(slots=True)
class _Block:
    rows: list[list[str]] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    other_rows: dict[int, list[str]] = field(default_factory=dict)


def split_row(line: str) -> list[str]:
    """Split `line` at tabs or, if that does not give the ten columns, at any whitespace."""
    cells = line.split("\t")
    if len(cells) == WIDTH:
        return [cell.strip() for cell in cells] if " " in line or "\xa0" in line else cells
    cells = [cell for cell in map(str.strip, cells) if cell]
    return cells if len(cells) == WIDTH else line.split()


def _blocks(source: Source, name: str, widths: Sequence[int]) -> Iterator[_Block]:
    block = _Block()
    for number, line in enumerate(source.lines(), 1):
        cells, count = line.split("\t"), len(block.rows)
        is_plain = len(cells) == WIDTH and " " not in line and "\xa0" not in line
        if is_plain and count < MAX_SENTENCE_WORDS and cells[0] == str(count + 1):
            block.rows.append(cells)  # As nearly every line is.
            block.lines.append(number)
            continue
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


def _column(cells: Sequence[str]) -> list[str]:
    return [cell or "_" for cell in cells] if "" in cells else list(cells)


def _layer(cells: Sequence[str]) -> Any:
    return None if cells.count("_") == len(cells) else list(cells)


def values_of(key: str, cells: Sequence[str]) -> Labels | None:
    """Give what follows `key`, such as "Lang=", in each of `cells`, which hold items as in a|b|c.

    A cell without the key gives None. If the key occurs nowhere, the whole result is None.
    """
    if key not in "".join(cells):
        return None
    return list(map(_values_by_cell(key).__getitem__, cells))


@cache
def _values_by_cell(key: str) -> Memo[str, str | None]:
    return Memo(
        lambda cell: visible(f"|{cell}".partition(f"|{key}")[2].partition("|")[0]) or None, 5_000
    )


def ranges(extras: Extras) -> Iterator[tuple[int, int, list[str]]]:
    """Give the start, end and cells of each multiword token in a sentence's `extras`."""
    length = len(extras.columns["MISC"])
    for start, rows in extras.other_rows.items():
        for cells in (row.split("\t") for row in rows):
            if "-" in cells[0] and start < (end := int(cells[0].partition("-")[2])) <= length:
                yield start, end, cells


def _spaces(extras: Extras) -> list[bool] | None:
    misc = extras.columns["MISC"]
    spaces = ["SpaceAfter=No" not in cell for cell in misc]
    for start, end, cells in ranges(extras):
        spaces[start:end] = [*[False] * (end - start - 1), "SpaceAfter=No" not in cells[-1]]
    return None if all(spaces) else spaces


def misc_layer(layer: Layer, extras: Extras) -> Sequence[Any] | None:
    """Read `layer` from the MISC column that a sentence's `extras` hold.

    Other tools write spacing, entities and languages in several ways, and each way is read.
    """
    misc = extras.columns["MISC"]
    if layer.conllu == "SpaceAfter":
        return _spaces(extras)
    if layer.conllu == "NE":
        return _entities(misc)
    values = values_of(f"{layer.conllu}=", misc)
    if layer.conllu == "Lang":
        return completed(values_of("LangLabel=", misc), values)
    return values and layer.from_misc(values)


def _entities(misc: Sequence[str]) -> Labels | None:
    """Read entity labels from MISC, under any known key or as bare items such as B-PER."""
    labels = list(map(_entity_in.__getitem__, misc))
    return labels if any(labels) else None


def read_conllu(source: Source) -> Iterator[Draft]:
    """Yield each sentence of the CoNLL-U file `source`, with its words' line numbers."""
    for block in _blocks(source, "CoNLL-U", [WIDTH]):
        cells = dict(zip(COLUMNS, zip(*block.rows, strict=True), strict=True))
        kept = {name: _column(cells[column]) for column, name in KEPT_COLUMNS.items()}
        extras = Extras("conllu", kept, block.comments, block.other_rows)
        ids = (match[1].strip() for match in map(SENTENCE_ID.match, block.comments) if match)
        sentence = Sentence(list(cells["FORM"]), id=next(ids, None), extras=extras)
        for layer in LAYERS.values():
            if layer.conllu not in cells:
                sentence.set(layer.name, misc_layer(layer, extras))
            elif column := _layer(cells[layer.conllu]):
                sentence.set(layer.name, parse_cells(layer, column, block.lines, source))
        yield sentence, block.lines


def read_conllx(source: Source) -> Iterator[Draft]:
    """Yield each sentence of the CoNLL-X file `source`, with its words' line numbers.

    The NULL tokens that stand for elided words are dropped.
    """
    for block in _blocks(source, "CoNLL-X", [8, WIDTH]):
        _, words, lemmas, coarse, tags, feats, heads, deprels, _, _ = zip(*block.rows, strict=True)
        kept = {"coarse tags": coarse, CONLLX_FEATURES: feats}
        sentence = Sentence(
            list(words),
            tags=_layer(tags) or _layer(coarse),
            chunks=from_names(values_of("chunkId-", feats) or ()),
            deprels=_layer(deprels),
            lemmas=_layer(lemmas),
            feats=list(map(analyses.from_conllx, words, feats)),
            extras=Extras("conllx", {name: _column(cells) for name, cells in kept.items()}),
        )
        sentence.set("heads", parse_cells(LAYERS["heads"], heads, block.lines, source))
        real = [i for i, word in enumerate(words) if word != ELIDED or LITERAL in feats[i]]
        for _ in block.comments:
            source.note(TITLE, block.lines[0] - len(block.comments))
        if len(real) < len(words):
            for index in sorted(set(range(len(words))).difference(real)):
                source.note(ELIDED_WORD, block.lines[index])
            sentence = sentence.select(real)
        yield sentence, [block.lines[index] for index in real]
