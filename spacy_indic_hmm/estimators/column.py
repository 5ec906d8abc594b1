"""One layer of a batch, which stays numbers until someone asks for the labels."""

from typing import Any

from spacy_indic_hmm.trellis.paths import Paths


class Column:
    """For each token, a number in `paths` that counts through `names`."""

    __slots__ = ("_rows", "names", "paths")

    def __init__(self, paths: Paths, names: tuple[Any, ...]) -> None:
        self.paths, self.names = paths, names
        self._rows: list[list[Any]] | None = None

    @classmethod
    def of_rows(cls, rows: list[list[Any]]) -> "Column":
        column = cls(*Paths.numbering(rows))
        column._rows = rows
        return column

    def rows(self) -> list[list[Any]]:
        """Each sentence's labels."""
        if self._rows is None:
            self._rows = self.paths.named(self.names)
        return self._rows
