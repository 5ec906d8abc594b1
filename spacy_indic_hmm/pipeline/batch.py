"""Read Docs into the batch that tasks take, and write the batch's labels back to the Docs."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from spacy.attrs import IDS
from spacy.tokens import Doc

from spacy_indic_hmm.corpus import LAYERS
from spacy_indic_hmm.corpus.docs import Names, name_in_doc
from spacy_indic_hmm.pipeline.table_places import TableReader, TableWriter
from spacy_indic_hmm.pipeline.token_table import TokenTable
from spacy_indic_hmm.tasks import Batch

_Place = tuple[str, str]
"""A layer's name, and the name of the attribute, extension or span group that holds it."""


class Annotated(NamedTuple):
    """A component's work on some Docs: their tokens as a `table`, and the `batch` made from it.

    `predicted` maps each layer that this component or an earlier one wrote to the batch that holds
    its labels. The next component takes its input from there, which saves reading the Docs again.
    """

    predicted: dict[_Place, Batch]
    table: TokenTable
    batch: Batch


class DocLayers:
    """Reads the layers `given` from Docs, and writes the layers `written` to them.

    For a layer in both lists, the values that the Docs already have are kept. `names` are the
    extensions and span keys that the user chose for any layers.
    """

    def __init__(self, given: Sequence[str], written: Sequence[str], names: Names) -> None:
        self._names, self._written = names, [LAYERS[name] for name in written]
        self._kept = [LAYERS[name] for name in given if name in written]
        self._inputs = {self._place(name) for name in given if name not in written}
        self._outputs = [self._place(name) for name in written if name not in given]
        self._mixed = [self._place(layer.name) for layer in self._kept]
        self._attributes_read = _attribute_ids(given)
        self._attributes_written = frozenset(_attribute_ids(written))
        self._keeps_attributes = not self._attributes_written.isdisjoint(self._attributes_read)
        self._outdated = [name_in_doc(x, names) for x in LAYERS.values() if x.describes in written]

    def _place(self, layer: str) -> _Place:
        return layer, name_in_doc(LAYERS[layer], self._names)

    def read(self, docs: Sequence[Doc], before: Annotated | None = None) -> Annotated:
        """Make a batch of `docs`. `before` is the last component's work on the very same Docs."""
        given: dict[str, Any]
        if before and self._can_follow(before):
            table, words, predicted = before.table, before.batch.words, before.predicted.copy()
            given = {place[0]: predicted[place].rows(place[0]) for place in self._inputs}
        else:
            table, predicted = TokenTable(docs, self._attributes_read), {}
            words, reader = table.sentences(table.words), TableReader(table, self._names)
            given = {name: LAYERS[name].read_from(reader) for name, _ in self._inputs}
        for layer, place in zip(self._kept, self._mixed, strict=True):
            given[layer.name] = layer.read_from(TableReader(table, self._names, to_keep=True))
            predicted.pop(place, None)
        batch = Batch(words, given)
        for place in self._outputs:
            predicted[place] = batch
        return Annotated(predicted, table, batch)

    def _can_follow(self, before: Annotated) -> bool:
        """Say whether the previous component's table and predictions can be reused.

        A table never overwrites an attribute that it has read, so it must not have read any
        attribute that this component writes.
        """
        return (
            not self._keeps_attributes
            and self._inputs <= before.predicted.keys()
            and self._attributes_written.isdisjoint(before.table.attributes)
        )

    def write(self, table: TokenTable, batch: Batch) -> None:
        """Store the labels of `batch` in the Docs of `table`."""
        for name in self._outdated:
            table.set_values(name, None)
        writer = TableWriter(table, batch, self._names, self._kept)
        for layer in self._written:
            layer.write_to(writer)
        writer.finish()


def _attribute_ids(layers: Sequence[str]) -> list[int]:
    return [IDS[attribute] for name in layers if (attribute := LAYERS[name].attribute)]
