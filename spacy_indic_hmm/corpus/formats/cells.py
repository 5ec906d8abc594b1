"""Helpers for writers: words and labels as the cells of a line."""

import re
from collections.abc import Sequence
from typing import cast

from spacy_indic_hmm.corpus.sentence import Sentence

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


def decimals(values: Sequence[float], prefix: str = "") -> list[str]:
    # One call for the sentence is twice as fast as one for each number.
    return (f"{prefix}%.4f " * len(values) % tuple(values)).split()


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
