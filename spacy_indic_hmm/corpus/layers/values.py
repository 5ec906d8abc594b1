"""Layers that hold facts about words and are never scored: probabilities and spacing."""

from collections.abc import Sequence
from typing import Any

from spacy_indic_hmm.corpus.layers.doc_places import DocReader, DocWriter
from spacy_indic_hmm.corpus.layers.layer import Layer


class ProbabilityLayer(Layer):
    """A number from 0 to 1 for each word."""

    has_labels = is_closed = is_teachable = False
    json_items = {float, int}, "numbers from 0 to 1"

    def to_cells(self, values: Sequence[Any], missing: str) -> Sequence[str]:
        # Twice as fast as formatting each number alone.
        return ("%.4f " * len(values) % tuple(values)).split()

    def from_cells(self, cells: Sequence[str | None]) -> Sequence[Any] | None:
        try:
            values = [float((cell or "").replace(",", ".")) for cell in cells]
        except ValueError:
            return None
        return values if values and all(0 <= value <= 1 for value in values) else None

    def from_misc(self, values: Sequence[str | None]) -> Sequence[Any] | None:
        return self.from_cells(values)

    def read_from(self, docs: DocReader) -> Any:
        return docs.numbers(self)


class SpacingLayer(Layer):
    """Whether a space follows each word."""

    has_labels = is_closed = is_teachable = False
    json_items = {bool}, "true or false"

    def to_cells(self, values: Sequence[Any], missing: str) -> Sequence[str]:
        return ["yes" if value else "no" for value in values]

    def from_cells(self, cells: Sequence[str]) -> Sequence[Any] | None:
        flags = [cell.lower() not in ("no", "false", "0") for cell in cells]
        return None if all(flags) else flags

    @property
    def attribute(self) -> None:
        """spaCy keeps the spacing with the words, and fixes it when the Doc is made."""

    def read_from(self, docs: DocReader) -> Any:
        return docs.spaces(self)

    def write_to(self, docs: DocWriter) -> None:
        """The Doc got its spacing when it was made."""
