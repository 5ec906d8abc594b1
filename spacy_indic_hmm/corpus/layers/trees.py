"""The two layers of a dependency tree: each word's head, and its relation to that head."""

from collections.abc import Sequence
from typing import Any

from spacy_indic_hmm.corpus.layers.doc_places import DocReader, DocWriter
from spacy_indic_hmm.corpus.layers.layer import Annotation, Layer
from spacy_indic_hmm.corpus.layers.outcomes import (
    WRONG_HEAD,
    HeadOutcome,
    Outcome,
    RelationOutcome,
)
from spacy_indic_hmm.corpus.tidying import visible


class CellError(ValueError):
    """The cell at `index` in a sentence's column cannot be read. `cause` says why."""

    def __init__(self, index: int, cause: str) -> None:
        super().__init__(cause)
        self.index = index


class HeadLayer(Layer):
    """The number of each word's head, counted from 1, with 0 for the root."""

    has_labels = is_closed = False
    json_items = {int, type(None)}, "word numbers or null"

    def select(self, values: Sequence[Any], kept: Sequence[int]) -> Sequence[Any]:
        """A word whose head is left out goes to its nearest kept ancestor.

        If the root is left out, the first of its dependents becomes the head of the others.
        """
        numbers: dict[int | None, int | None] = {old + 1: new for new, old in enumerate(kept, 1)}
        numbers.update({0: 0, None: None})
        result = []
        root = 0
        for number, index in enumerate(kept, 1):
            head, climbed = values[index], []
            while head is not None and head not in numbers:
                numbers[head] = None  # Ends a cycle.
                climbed.append(head)
                head = values[head - 1]
            found = numbers[head]
            numbers.update(dict.fromkeys(climbed, found))
            if found == 0 and values[index] != 0:
                found, root = root, root or number
            result.append(None if found == number else found)
        return result

    def cut(self, values: Sequence[Any], start: int, end: int) -> Sequence[Any]:
        """A head outside the sentence becomes unknown."""
        return [x and (x - start if start < x <= end else None) for x in values[start:end]]

    def merge(self, given: Any, predicted: Any) -> Sequence[Any]:
        """Heads from two trees may form a cycle, so only a complete given tree is kept."""
        return list(predicted if None in given else given)

    def mend(self, values: Any) -> Any:
        """Heads that were chosen one by one may form a cycle, whose heads become unknown."""
        heads, walk_of = list(values), {}
        for start in range(1, len(heads) + 1):
            word = start
            while word and word not in walk_of:
                walk_of[word], word = start, heads[word - 1]
            while word and walk_of[word] == start and heads[word - 1]:
                heads[word - 1], word = None, heads[word - 1]
        return heads

    def greatest(self, length: int) -> int:
        return length

    def to_cells(self, values: Sequence[Any], missing: str) -> Sequence[str]:
        return ["_" if value is None else str(value) for value in values]

    def from_cells(self, cells: Sequence[str]) -> Sequence[Any] | None:
        heads: list[int | None] = []
        for index, cell in enumerate(map(visible, cells)):
            if cell in ("_", ""):
                heads.append(None)
            elif cell.isdecimal() and len(cell) < 10 and int(cell) <= len(cells):
                heads.append(int(cell))
            else:
                raise CellError(index, f"the head {cell[:20]!r} is not a word of this sentence.")
        return None if heads.count(None) == len(heads) else heads

    def read_from(self, docs: DocReader) -> Any:
        return docs.heads(self)

    def write_to(self, docs: DocWriter) -> None:
        docs.set_heads(self)

    def compare(self, words: Sequence[list[str]], gold: Annotation, found: Annotation) -> Outcome:
        """Give the unlabelled attachment score. Each head is shown as an offset, such as +2."""
        wanted, predicted = (list(map(_arcs, side(self.name))) for side in (gold, found))
        return HeadOutcome(words, wanted, predicted)


class RelationLayer(Layer):
    """Each word's relation to its head."""

    def read_from(self, docs: DocReader) -> Any:
        return docs.relations(self)

    def write_to(self, docs: DocWriter) -> None:
        docs.set_relations(self)

    def compare(self, words: Sequence[list[str]], gold: Annotation, found: Annotation) -> Outcome:
        """Give the labelled attachment score. As at CoNLL 2018, obl:tmod counts as obl."""
        wanted, predicted = (
            [[x and self.usual_spelling(x) for x in row] for row in side(self.name)]
            for side in (gold, found)
        )
        for relations, *heads in zip(predicted, gold("heads"), found("heads"), strict=True):
            for index, (right, guess) in enumerate(zip(*heads, strict=True)):
                if relations[index] and right is not None and right != guess:
                    relations[index] += WRONG_HEAD
        return RelationOutcome(words, wanted, predicted)

    def usual_spelling(self, label: str) -> str:
        return label.partition(":")[0].lower()


def _arcs(heads: Sequence[int | None]) -> list[str | None]:
    return [
        None if head is None else f"{head - number:+}" if head else "root"
        for number, head in enumerate(heads, 1)
    ]
