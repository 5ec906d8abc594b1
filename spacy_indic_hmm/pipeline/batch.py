"""From Docs to the batch that tasks take, and from its labels back to the Docs."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from spacy.attrs import IDS
from spacy.strings import get_string_id
from spacy.tokens import Doc

from spacy_indic_hmm.corpus import LAYERS
from spacy_indic_hmm.corpus.bio import spans_of
from spacy_indic_hmm.corpus.docs import Names, is_attribute, name_in_doc, read_layer
from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.pipeline.span_groups import set_spans
from spacy_indic_hmm.pipeline.token_table import TokenTable
from spacy_indic_hmm.tasks import Batch

_FOR_WHITESPACE = {"TAG": "_SP", "POS": "SPACE"}
"""As in spaCy's own pipelines."""
_ids: Memo[tuple[str | None, ...], tuple[int, ...]] = Memo(
    lambda labels: tuple(get_string_id(label or "") for label in labels), size=100
)


class Annotated(NamedTuple):
    """Some Docs as a `table`, and the `batch` that `layers` made of it."""

    layers: "DocLayers"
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
        self._attributes = [layer for layer in layers if is_attribute(layer)]
        self._others = [(x, name_in_doc(x, names)) for x in layers if not is_attribute(x)]
        self._outdated = [name_in_doc(x, names) for x in LAYERS.values() if x.describes in written]
        self._overwrites = set(given).isdisjoint(written)
        self._needs = {(layer.name, name) for layer, name in self._given}
        self._offers = {(layer.name, name_in_doc(layer, names)) for layer in layers}

    def read(self, docs: Sequence[Doc], before: Annotated | None = None) -> Annotated:
        """Take over the words and labels from `before`, if it wrote all that is needed."""
        if before and self._can_follow(before.layers):
            handed = {layer: before.batch.rows(layer) for layer, _ in self._needs}
            return Annotated(self, before.table, Batch(before.batch.words, handed))
        table, given = TokenTable(docs, self._read), {}
        for layer, name in self._given:
            labels: list[Any] | None
            if is_attribute(layer):
                labels = table.strings(IDS[name])
            elif layer.kind == "spans":
                both = (zip(doc, read_layer(doc, layer, self._names), strict=True) for doc in docs)
                labels = [label for pairs in both for token, label in pairs if not token.is_space]
            else:
                labels = table.values(name)
            given[layer.name] = table.sentences(labels) if labels else None
        return Annotated(self, table, Batch(table.sentences(table.words), given))

    def _can_follow(self, other: "DocLayers") -> bool:
        return self._overwrites and other._overwrites and self._needs <= other._offers

    def write(self, table: TokenTable, batch: Batch) -> None:
        if self._attributes:
            self._write_attributes(table, batch)
        for name in self._outdated:
            table.set_values(name, None)
        for layer, name in self._others:
            if layer.kind == "spans":
                set_spans(table.docs, name, table.spans(batch.rows(layer.name), spans_of))
            else:
                table.set_values(name, batch.rows(layer.name))

    def _write_attributes(self, table: TokenTable, batch: Batch) -> None:
        attributes, paths, ids = [], [], []
        for layer in self._attributes:
            column = batch.found[layer.name]
            labels = *column.names, _FOR_WHITESPACE.get(layer.doc)
            for vocab in {doc.vocab for doc in table.docs}:
                _keep_strings(vocab, labels)
            attributes.append(IDS[layer.doc])
            paths.append(column.paths)
            ids.append(_ids[labels])
        table.set_attributes(attributes, paths, ids)


def _keep_strings(vocab: Any, labels: tuple[str | None, ...]) -> None:
    """Add labels to a vocabulary for good, so that they outlive a memory zone."""
    if vocab.cfg.get((__name__, labels)) is not vocab.strings:
        for label in filter(None, labels):
            vocab.strings.add(label, allow_transient=False)
        vocab.cfg[__name__, labels] = vocab.strings
