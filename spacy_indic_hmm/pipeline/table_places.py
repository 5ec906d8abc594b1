"""Fast `DocReader` and `DocWriter` implementations, for all the Docs of a `TokenTable` at once."""

from collections.abc import Collection, Sequence
from itertools import accumulate
from typing import Any

from spacy.attrs import IDS
from spacy.tokens import Token

from spacy_indic_hmm.corpus.bio import spans_of
from spacy_indic_hmm.corpus.docs import Names, OneDocReader, name_in_doc, set_tree
from spacy_indic_hmm.corpus.layers.doc_places import Placed
from spacy_indic_hmm.estimators.column import Column
from spacy_indic_hmm.pipeline import entities
from spacy_indic_hmm.pipeline.span_groups import set_spans
from spacy_indic_hmm.pipeline.token_table import TokenTable
from spacy_indic_hmm.pipeline.token_values import get_values, set_values
from spacy_indic_hmm.tasks import Batch

_Rows = list[list[Any]] | None


class TableReader:
    """Reads a layer of the Docs in `table`, as a `Column` or rows, or None if the Docs lack it.

    `names` are the extensions and span keys that the user chose for any layers. The layers named in
    `kept` are read only so that a task can leave their values unchanged.
    """

    def __init__(self, table: TokenTable, names: Names, kept: Collection[str]) -> None:
        self._table, self._names, self._kept = table, names, kept

    def attribute(self, layer: Placed) -> Column | None:
        return self._table.column(IDS[layer.doc])

    morphs = attribute

    def extension(self, layer: Placed) -> _Rows:
        return get_values(self._table, name_in_doc(layer, self._names))

    def numbers(self, layer: Placed) -> _Rows:
        return self._doc_by_doc(OneDocReader.numbers, layer)

    def span_group(self, layer: Placed) -> _Rows:
        return self._doc_by_doc(OneDocReader.span_group, layer)

    def entities(self, layer: Placed) -> _Rows:
        if layer.name in self._kept:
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
        return self._table.rows([value for own in pairs for x, value in own if not x.is_space])


class TableWriter:
    """Stores the layers of `batch` in the Docs of `table`.

    `names` are the extensions and span keys that the user chose for any layers. In the layers
    named in `kept`, the values that the Docs already have are not overwritten.
    """

    def __init__(
        self, table: TokenTable, batch: Batch, names: Names, kept: Collection[str]
    ) -> None:
        self._table, self._batch, self._names, self._kept = table, batch, names, kept

    def set_attribute(self, layer: Placed) -> None:
        column = self._batch.found[layer.name]
        self._table.set_column(IDS[layer.doc], column, layer.name in self._kept)

    set_morphs = set_attribute

    def set_extension(self, layer: Placed) -> None:
        set_values(self._table, name_in_doc(layer, self._names), self._batch.rows(layer.name))

    def set_span_group(self, layer: Placed) -> None:
        rows = self._batch.rows(layer.name)
        set_spans(self._table, name_in_doc(layer, self._names), rows, spans_of)

    def set_entities(self, layer: Placed) -> None:
        entities.write(self._table, self._batch.found[layer.name], layer.name in self._kept)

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
    return table.rows([token for doc in table.docs for token in doc if not token.is_space])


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
