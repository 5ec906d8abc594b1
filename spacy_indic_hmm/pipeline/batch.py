"""From Docs to the batch that tasks take, and from its labels back to the Docs."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from spacy.attrs import IDS
from spacy.tokens import Doc

from spacy_indic_hmm.corpus import LAYERS, Layer
from spacy_indic_hmm.corpus.bio import spans_of
from spacy_indic_hmm.corpus.docs import ENTS, Names, is_attribute, name_in_doc, read_layer
from spacy_indic_hmm.pipeline import entities
from spacy_indic_hmm.pipeline.span_groups import set_spans
from spacy_indic_hmm.pipeline.string_keys import analyses_in, keys_in
from spacy_indic_hmm.pipeline.token_table import TokenTable
from spacy_indic_hmm.tasks import Batch


class Annotated(NamedTuple):
    """Some Docs as a `table`, and the `batch` that was made of it.

    `offers` holds the batches of the components so far, by the layer and name that each wrote.
    """

    offers: dict[tuple[str, str], Batch] | None
    table: TokenTable
    batch: Batch


class DocLayers:
    """Reads the layers `given` from Docs, and writes the layers `written`.

    `names` are the extensions and span keys that the user chose for any of them.
    """

    def __init__(self, given: Sequence[str], written: Sequence[str], names: Names) -> None:
        self._names = names
        self._given = [(LAYERS[x], name_in_doc(LAYERS[x], names)) for x in given]
        self._read = [IDS[layer.doc] for layer, _ in self._given if is_attribute(layer)]
        layers = [LAYERS[name] for name in written]
        self._attributes = [x for x in layers if is_attribute(x) and x.doc != "MORPH"]
        self._others = [(x, name_in_doc(x, names)) for x in layers if x not in self._attributes]
        self._outdated = [name_in_doc(x, names) for x in LAYERS.values() if x.describes in written]
        self._overwrites = set(given).isdisjoint(set(written) - {"entities"})
        self._needs = {(layer.name, name) for layer, name in self._given if layer.doc != ENTS}
        self._keeps_entities = "entities" in given
        self._offers = {(layer.name, name_in_doc(layer, names)) for layer in layers}

    def read(self, docs: Sequence[Doc], before: Annotated | None = None) -> Annotated:
        """Take over the words and labels from `before`, if it offers all that is needed."""
        offers = (self._overwrites and before and before.offers) or {}
        given: dict[str, Any]
        if before and offers and self._needs <= offers.keys():
            table, words = before.table, before.batch.words
            given = {layer: offers[layer, name].rows(layer) for layer, name in self._needs}
        else:
            table, offers = TokenTable(docs, self._read), {}
            words = table.sentences(table.words)
            given = {layer: self._rows(table, LAYERS[layer], name) for layer, name in self._needs}
        if self._keeps_entities:
            given["entities"] = entities.preset(table)
        batch = Batch(words, given)
        own = dict.fromkeys(self._offers, batch)
        return Annotated(offers | own if self._overwrites else None, table, batch)

    def _rows(self, table: TokenTable, layer: Layer, name: str) -> Any:
        labels: list[Any] | None
        if is_attribute(layer):
            labels = table.strings(IDS[name])
        elif layer.kind == "spans":
            both = (zip(x, read_layer(x, layer, self._names), strict=True) for x in table.docs)
            labels = [label for pairs in both for token, label in pairs if not token.is_space]
        else:
            labels = table.values(name)
        return table.sentences(labels) if labels else None

    def write(self, table: TokenTable, batch: Batch) -> None:
        has_preset = self._keeps_entities and "entities" in batch.given
        if self._attributes:
            self._write_attributes(table, batch)
        for name in self._outdated:
            table.set_values(name, None)
        for layer, name in self._others:
            if layer.doc == ENTS:
                if not self._keeps_entities:
                    entities.clear_ids(table)
                entities.write(table, batch.found[layer.name], keeps_preset=has_preset)
            elif layer.doc == "MORPH":
                column, vocabs = batch.found[layer.name], {doc.vocab for doc in table.docs}
                table.set_morphs(column.paths, {x: analyses_in(x, column.names) for x in vocabs})
            elif layer.kind == "spans":
                set_spans(table.docs, name, table.spans(batch.rows(layer.name), spans_of))
            else:
                table.set_values(name, batch.rows(layer.name))

    def _write_attributes(self, table: TokenTable, batch: Batch) -> None:
        columns = [batch.found[layer.name] for layer in self._attributes]
        vocabs = {doc.vocab for doc in table.docs}
        ids = [
            [keys_in(vocab, layer, column.names) for vocab in vocabs][-1]
            for layer, column in zip(self._attributes, columns, strict=True)
        ]
        attributes = [IDS[layer.doc] for layer in self._attributes]
        table.set_attributes(attributes, [column.paths for column in columns], ids)
