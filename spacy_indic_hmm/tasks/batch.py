"""The sentences that a model works on, with the labels that are known so far."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain, islice
from typing import Any, TypeVar

from spacy_indic_hmm.corpus import completed
from spacy_indic_hmm.corpus.layers import LAYERS, Rows
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.column import Column

T = TypeVar("T")


class Batch:
    """Each task reads the layers that it needs here, and adds its own.

    `given` holds, by layer, the labels that the caller has and wants kept: tasks decode around
    them. `wanted` names the layers that the caller will ask for, if not all.
    """

    __slots__ = ("foreign_scripts", "found", "given", "shown", "wanted", "words")

    def __init__(
        self,
        words: list[list[str]],
        given: Mapping[str, Rows | None] | None = None,
        wanted: Collection[str] | None = None,
    ) -> None:
        self.words, self.wanted = words, wanted
        self.given: dict[str, list[list[Any]]] = {}
        self.found: dict[str, Column] = {}
        """What each task decoded, in the model's own labels. Later tasks read this."""
        self.shown: dict[str, list[list[Any]]] = {}
        """What the caller gets where that differs, such as tags in another tagset."""
        self.foreign_scripts: set[str] = set()
        """Those that a task met, and never learned."""
        for layer, rows in given.items() if given else ():
            if rows is not None and any(map(any, filled := fitted(rows, words))):
                self.given[layer] = filled

    def wants(self, layer: str) -> bool:
        return self.wanted is None or layer in self.wanted

    def column(self, layer: str) -> Column:
        """`rows` as numbers."""
        is_as_found = layer not in self.shown and layer not in self.given
        return self.found[layer] if is_as_found else Column.of_rows(self.rows(layer))

    def pairs(self, layer: str) -> list[list[tuple[str, Any]]]:
        """`rows` as (word, label) pairs."""
        column = self.column(layer)
        return column.paths.named(column.names, self.words)

    def rows(self, layer: str) -> list[list[Any]]:
        """The result: the given labels, and the model's where none was given."""
        rows = self.shown[layer] if layer in self.shown else self.found[layer].rows()
        if layer not in self.given:
            return rows
        pairs = zip(self.given[layer], rows, strict=True)
        if LAYERS[layer].kind == "spans":  # Two sets of spans cannot be mixed word by word.
            return [old if any(old) else new for old, new in pairs]
        return [completed(old, new) or [] for old, new in pairs]

    def tokens(self, layer: str) -> Iterable[tuple[int, Any]]:
        """Give the number in the batch of each token that was given a label, with that label."""
        labels = enumerate(chain.from_iterable(self.given.get(layer, ())))
        return ((token, label) for token, label in labels if label)


def fitted(rows: Rows, sentences: Sequence[Sequence[str]]) -> list[list[Any]]:
    """Give a list of labels for each sentence, after checking that they fit its words."""
    if len(rows) != len(sentences):
        raise IndicHmmError(f"There are {len(sentences)} sentences, but labels for {len(rows)}.")
    lists = []
    for row, words in zip(rows, sentences, strict=True):
        if row is not None and (isinstance(row, str) or len(row) != len(words)):
            raise IndicHmmError(f"Give one label for each of {len(words)} words, not {row!r:.60}.")
        lists.append(row if type(row) is list else [None] * len(words) if row is None else [*row])
    return lists


def regroup(flat: Iterable[T], sentences: Iterable[Sequence[object]]) -> list[list[T]]:
    items = iter(flat)
    return [list(islice(items, len(sentence))) for sentence in sentences]
