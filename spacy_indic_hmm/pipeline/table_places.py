"""Fast `DocReader` and `DocWriter` implementations, for all the Docs of a `TokenTable` at once."""

from collections.abc import Collection, Sequence
from itertools import accumulate
from typing import Any

from spacy.attrs import IDS
from spacy.tokens import Token

from spacy_indic_hmm.corpus.bio import spans_of
from spacy_indic_hmm.corpus.docs import Names, OneDocReader, name_in_doc, set_tree
from spacy_indic_hmm.corpus.layers.doc_places import Placed
from spacy_indic_hmm.pipeline import entities
from spacy_indic_hmm.pipeline.span_groups import set_spans
from spacy_indic_hmm.pipeline.string_keys import analyses_in, keys_in
from spacy_indic_hmm.pipeline.token_table import TokenTable
from spacy_indic_hmm.tasks import Batch

_Rows = list[list[Any]] | None


class TableReader:
    """Reads a layer as a row of values for each sentence of `table`, or None if the Docs lack it.

    `names` are the extensions and span keys that the user chose for any layers. `to_keep` says that
    the values are read only so that a task can leave them unchanged.
    """

    def __init__(self, table: TokenTable, names: Names, *, to_keep: bool = False) -> None:
        self._table, self._names, self._to_keep = table, names, to_keep

    def attribute(self, layer: Placed) -> _Rows:
        return self._rows(self._table.strings(IDS[layer.doc]))

    morphs = attribute

    def extension(self, layer: Placed) -> _Rows:
        return self._rows(self._table.values(name_in_doc(layer, self._names)))

    def numbers(self, layer: Placed) -> _Rows:
        return self._doc_by_doc(OneDocReader.numbers, layer)

    def span_group(self, layer: Placed) -> _Rows:
        return self._doc_by_doc(OneDocReader.span_group, layer)

    def entities(self, layer: Placed) -> _Rows:
        if self._to_keep:
            return entities.preset(self._table)
        return self._doc_by_doc(OneDocReader.entities, layer)

    def heads(self, layer: Placed) -> _Rows:
        return [_heads(tokens) for tokens in _sentence_tokens(self._table)]

    def relations(self, layer: Placed) -> _Rows:
        return self._doc_by_doc(OneDocReader.relations, layer)

    def spaces(self, layer: Placed) -> _Rows:
        return self._doc_by_doc(OneDocReader.spaces, layer)

    def _doc_by_doc(self, read: Any, layer: Placed) -> _Rows:
        """Read `layer` one Doc at a time, with `read`, which is a method of `OneDocReader`.

        This slower way serves the layers that no bundled task reads in bulk.
        """
        docs = self._table.docs
        pairs = (zip(doc, read(OneDocReader(doc, self._names), layer), strict=True) for doc in docs)
        return self._rows([value for own in pairs for token, value in own if not token.is_space])

    def _rows(self, values: list[Any] | None) -> _Rows:
        return self._table.sentences(values) if values else None


class TableWriter:
    """Stores the layers of `batch` in the Docs of `table`. Call `finish` after the last layer.

    `names` are the extensions and span keys that the user chose for any layers. In the layers
    `kept`, the values that the Docs already have are not overwritten.
    """

    def __init__(
        self, table: TokenTable, batch: Batch, names: Names, kept: Collection[Placed]
    ) -> None:
        self._table, self._batch, self._names, self._kept = table, batch, names, kept
        self._attributes: list[Placed] = []

    def set_attribute(self, layer: Placed) -> None:
        """Each write to a Doc has a fixed cost, so `finish` writes all the attributes at once."""
        self._attributes.append(layer)

    def finish(self) -> None:
        if not (layers := self._attributes):
            return
        columns = [self._batch.found[layer.name] for layer in layers]
        vocabs = {doc.vocab for doc in self._table.docs}
        # A string has the same key in every vocabulary, but each vocabulary must learn the string.
        keys = [
            [keys_in(vocab, layer.doc, column.names) for vocab in vocabs][-1]
            for layer, column in zip(layers, columns, strict=True)
        ]
        attributes = [IDS[layer.doc] for layer in layers]
        self._table.set_attributes(attributes, [column.paths for column in columns], keys)

    def set_extension(self, layer: Placed) -> None:
        self._table.set_values(name_in_doc(layer, self._names), self._batch.rows(layer.name))

    def set_span_group(self, layer: Placed) -> None:
        spans = self._table.spans(self._batch.rows(layer.name), spans_of)
        set_spans(self._table.docs, name_in_doc(layer, self._names), spans)

    def set_entities(self, layer: Placed) -> None:
        if layer not in self._kept:
            entities.clear_ids(self._table)
        column, has_preset = self._batch.found[layer.name], layer.name in self._batch.given
        entities.write(self._table, column, keeps_preset=has_preset)

    def set_morphs(self, layer: Placed) -> None:
        column, vocabs = self._batch.found[layer.name], {doc.vocab for doc in self._table.docs}
        self._table.set_morphs(column.paths, {x: analyses_in(x, column.names) for x in vocabs})

    def set_heads(self, layer: Placed) -> None:
        batch, sentences = self._batch, _sentence_tokens(self._table)
        has_relations = "deprels" in batch.found
        relations = batch.rows("deprels") if has_relations else [[None] * len(x) for x in sentences]
        arcs: dict[int, dict[int, tuple[int, str | None]]] = {}
        for tokens, *rows in zip(sentences, batch.rows(layer.name), relations, strict=True):
            own = arcs.setdefault(id(tokens[0].doc), {})
            for token, head, relation in zip(tokens, *rows, strict=True):
                own[token.i] = (tokens[head - 1].i, relation) if head else (token.i, "root")
        for doc in self._table.docs:
            if id(doc) in arcs:
                set_tree(doc, *zip(*_with_blanks(arcs[id(doc)], len(doc)), strict=True))

    def set_relations(self, layer: Placed) -> None:
        """spaCy takes relations with heads, so if the batch has heads, `set_heads` stores both."""
        if "heads" not in self._batch.found:
            self.set_attribute(layer)


def _sentence_tokens(table: TokenTable) -> list[list[Token]]:
    return table.sentences([token for doc in table.docs for token in doc if not token.is_space])


def _heads(tokens: Sequence[Token]) -> list[int | None]:
    numbers = {token.i: number for number, token in enumerate(tokens, 1)}
    return [(0 if t.head == t else numbers.get(t.head.i)) if t.dep else None for t in tokens]


def _with_blanks(arcs: dict[int, tuple[int, Any]], length: int) -> list[tuple[int, Any]]:
    """Give the head and relation of all `length` tokens, adding whitespace to the words' `arcs`.

    As in spaCy's parser, whitespace depends on the word before it, or else on the first word.
    """
    places = range(length)
    _, *last_words = accumulate(places, lambda a, b: b if b in arcs else a, initial=min(arcs))
    return [arcs.get(place, (word, None)) for place, word in zip(places, last_words, strict=True)]
