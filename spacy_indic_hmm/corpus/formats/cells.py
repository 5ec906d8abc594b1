"""Words and layers as the cells of a line, and back."""

import re
from collections.abc import Sequence
from typing import Any

from spacy_indic_hmm.corpus.labels import filled
from spacy_indic_hmm.corpus.layers import Layer
from spacy_indic_hmm.corpus.layers.trees import CellError
from spacy_indic_hmm.corpus.sentence import Sentence
from spacy_indic_hmm.corpus.source import Source

_BLANKS = re.compile(r"\s+")


def as_cells(layer: Layer, sentence: Sentence, missing: str = "_") -> Sequence[str]:
    """Give one `layer` of `sentence` as text, with `missing` where a word has no value."""
    values = sentence.get(layer.name)
    return [missing] * len(sentence.words) if values is None else layer.to_cells(values, missing)


def parse_cells(
    layer: Layer, cells: Sequence[str], lines: list[int], source: Source
) -> Sequence[Any] | None:
    """Read one sentence's `cells` of `layer`. `lines` are their line numbers in `source`."""
    try:
        return layer.from_cells(cells)
    except CellError as error:
        raise source.error(lines[error.index], str(error)) from None


def one_line(cells: Sequence[str]) -> Sequence[str]:
    """Replace with a space any tabs and line breaks in `cells`, which would tear a row apart."""
    joined = "".join(cells)
    if "\t" in joined or "\n" in joined or "\r" in joined:
        return [_BLANKS.sub(" ", cell).strip() or "_" for cell in cells]
    return cells


def unspaced(cells: Sequence[str]) -> Sequence[str]:
    """Replace whitespace in `cells` with underscores, for formats where whitespace ends a word."""
    if _BLANKS.search("".join(cells)):
        return [_BLANKS.sub("_", cell) for cell in cells]
    return cells


def only_tags(sentence: Sentence) -> Sequence[str]:
    """Give the tags of `sentence` for a format with one tag a word: its own tags, or else UPOS."""
    return filled(sentence.tags or sentence.upos, len(sentence.words), "")
