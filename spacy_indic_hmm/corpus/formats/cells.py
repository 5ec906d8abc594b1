"""Words and layers as the cells of a line, and back."""

import re
from collections.abc import Sequence
from typing import Any, cast

from spacy_indic_hmm.corpus.layers import Layer
from spacy_indic_hmm.corpus.sentence import Sentence
from spacy_indic_hmm.corpus.source import Source
from spacy_indic_hmm.corpus.tidying import visible

_BLANKS = re.compile(r"\s+")


def filled(labels: Sequence[str | None] | None, length: int, missing: str = "_") -> Sequence[str]:
    """Give a layer with `missing` wherever it has no label."""
    if labels is None:
        return [missing] * length
    if all(labels):
        return cast("Sequence[str]", labels)
    return [label or missing for label in labels]


def numbers(values: Sequence[int | None] | None, length: int) -> list[str]:
    if values is None:
        return ["_"] * length
    return ["_" if value is None else str(value) for value in values]


def as_cells(layer: Layer, sentence: Sentence, missing: str = "_") -> Sequence[str]:
    """Give a sentence's layer as text, with `missing` where it has no value."""
    values, length = sentence.get(layer.name), len(sentence.words)
    if values is None or layer.has_labels:
        return filled(values, length, missing)
    if layer.kind == "flags":
        return ["yes" if value else "no" for value in values]
    if layer.kind == "heads":
        return numbers(values, length)
    return ("%.4f " * length % tuple(values)).split()  # Twice as fast as a call for each number.


def parse_cells(
    layer: Layer, cells: Sequence[str], lines: list[int], source: Source
) -> Sequence[Any] | None:
    """The reverse of `as_cells`. Labels are tidied later."""
    if layer.kind == "flags":
        flags = [cell.lower() not in ("no", "false", "0") for cell in cells]
        return None if all(flags) else flags
    if layer.kind == "heads":
        return _heads(cells, lines, source)
    return list(cells) if layer.has_labels else probabilities(cells)


def _heads(cells: Sequence[str], lines: list[int], source: Source) -> list[int | None] | None:
    heads: list[int | None] = []
    for cell, line in zip(map(visible, cells), lines, strict=True):
        if cell in ("_", ""):
            heads.append(None)
        elif cell.isdecimal() and len(cell) < 10 and int(cell) <= len(cells):
            heads.append(int(cell))
        else:
            raise source.error(line, f"the head {cell[:20]!r} is not a word of this sentence.")
    return None if heads.count(None) == len(heads) else heads


def probabilities(cells: Sequence[str | None] | None) -> list[float] | None:
    """Give the cells as numbers, if each of them is one between 0 and 1."""
    try:
        values = [float((cell or "").replace(",", ".")) for cell in cells or ()]
    except ValueError:
        return None
    return values if values and all(0 <= value <= 1 for value in values) else None


def one_line(cells: Sequence[str]) -> Sequence[str]:
    """Put a space for the tabs and line breaks that would tear a row apart."""
    joined = "".join(cells)
    if "\t" in joined or "\n" in joined or "\r" in joined:
        return [_BLANKS.sub(" ", cell).strip() or "_" for cell in cells]
    return cells


def unspaced(cells: Sequence[str]) -> Sequence[str]:
    """Put an underscore for blanks, in formats where a blank ends the word."""
    if _BLANKS.search("".join(cells)):
        return [_BLANKS.sub("_", cell) for cell in cells]
    return cells


def only_tags(sentence: Sentence) -> Sequence[str]:
    """Give the tags for a format with room for one: the corpus's own, or else UPOS."""
    return filled(sentence.tags or sentence.upos, len(sentence.words), "")
