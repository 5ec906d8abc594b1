"""The `DocReader` and `DocWriter` for all the Docs of a `TokenTable` at once.

They move no values themselves. They turn each layer into a function once, so that a component
spends no time on choosing a layer's place, even when it is called for a single short Doc.
"""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from operator import methodcaller
from typing import Any

from spacy.attrs import IDS
from spacy.tokens import Token

from spacy_indic_hmm.corpus.bio import spans_of
from spacy_indic_hmm.corpus.docs import Names, OneDocReader, name_in_doc
from spacy_indic_hmm.corpus.layers.doc_places import Placed
from spacy_indic_hmm.estimators.column import Column
from spacy_indic_hmm.pipeline import arcs, entities
from spacy_indic_hmm.pipeline.span_groups import set_spans
from spacy_indic_hmm.pipeline.token_table import TokenTable
from spacy_indic_hmm.pipeline.token_values import get_values, set_values
from spacy_indic_hmm.tasks import Batch

Read = Callable[[TokenTable], Column | list[list[Any]] | None]
"""Gives a layer of the table's Docs, as a column or as rows, or None if the Docs lack it."""
Write = Callable[[TokenTable, Batch], None]
"""Stores a layer of the batch in the table's Docs."""


class TableReader:
    """Each method gives the `Read` function for a layer.

    `names` are the extensions and span keys that the user chose for any layers. The layers named in
    `kept` are read only so that a task can leave their values unchanged.
    """

    def __init__(self, names: Names, kept: Collection[str]) -> None:
        self._names, self._kept = names, kept

    def attribute(self, layer: Placed) -> Read:
        return methodcaller("column", int(IDS[layer.doc]))

    morphs = attribute

    def extension(self, layer: Placed) -> Read:
        return partial(get_values, name_in_doc(layer, self._names))

    def numbers(self, layer: Placed) -> Read:
        return self._slowly(OneDocReader.numbers, layer)

    def span_group(self, layer: Placed) -> Read:
        return self._slowly(OneDocReader.span_group, layer)

    def entities(self, layer: Placed) -> Read:
        is_kept = layer.name in self._kept
        return entities.preset if is_kept else self._slowly(OneDocReader.entities, layer)

    def heads(self, layer: Placed) -> Read:
        return partial(_if_parsed, _read_heads)

    def relations(self, layer: Placed) -> Read:
        return partial(_if_parsed, self._slowly(OneDocReader.relations, layer))

    def spaces(self, layer: Placed) -> Read:
        return self._slowly(OneDocReader.spaces, layer)

    def _slowly(self, method: Any, layer: Placed) -> Read:
        """Read Doc by Doc with a `method` of `OneDocReader`, as no bundled task needs in bulk."""
        return partial(_read_doc_by_doc, method, layer, self._names)


class TableWriter:
    """Each method adds the `Write` function for a layer to `steps`.

    `names` are the extensions and span keys that the user chose for any layers. In the layers
    named in `kept`, the values that the Docs already have are not overwritten.
    """

    def __init__(self, names: Names, kept: Collection[str]) -> None:
        self._names, self._kept, self.steps = names, kept, list[Write]()

    def set_attribute(self, layer: Placed) -> None:
        attribute, keeps = int(IDS[layer.doc]), layer.name in self._kept
        self.steps.append(partial(_write_attribute, layer.name, attribute, keeps))

    set_morphs = set_attribute

    def set_extension(self, layer: Placed) -> None:
        self.steps.append(partial(_write_extension, layer.name, name_in_doc(layer, self._names)))

    def set_span_group(self, layer: Placed) -> None:
        self.steps.append(partial(_write_spans, layer.name, name_in_doc(layer, self._names)))

    def set_entities(self, layer: Placed) -> None:
        self.steps.append(partial(_write_entities, layer.name, layer.name in self._kept))

    def set_heads(self, layer: Placed) -> None:
        self.steps.append(partial(_write_tree, layer.name))

    def set_relations(self, layer: Placed) -> None:
        self.steps.append(partial(_write_relations, layer.name, layer.name in self._kept))


def _read_doc_by_doc(method: Any, layer: Placed, names: Names, table: TokenTable) -> Any:
    pairs = (zip(doc, method(OneDocReader(doc, names), layer), strict=True) for doc in table.docs)
    return table.rows([value for own in pairs for token, value in own if not token.is_space])


def _if_parsed(read: Read, table: TokenTable) -> Any:
    return read(table) if table.column(IDS["DEP"]) else None


def _read_heads(table: TokenTable) -> list[list[int | None]]:
    return list(map(_heads, _sentence_tokens(table)))


def _write_attribute(
    layer: str, attribute: int, keeps: bool, table: TokenTable, batch: Batch
) -> None:
    table.set_column(attribute, batch.found[layer], keeps)


def _write_extension(layer: str, extension: str, table: TokenTable, batch: Batch) -> None:
    set_values(extension, table, batch.rows(layer))


def _write_spans(layer: str, key: str, table: TokenTable, batch: Batch) -> None:
    set_spans(table, key, batch.rows(layer), spans_of)


def _write_entities(layer: str, keeps: bool, table: TokenTable, batch: Batch) -> None:
    entities.write(table, batch.found[layer], keeps)


def _write_tree(layer: str, table: TokenTable, batch: Batch) -> None:
    relations = batch.column("deprels") if "deprels" in batch.found else None
    arcs.write(table, batch.column(layer), relations)


def _write_relations(layer: str, keeps: bool, table: TokenTable, batch: Batch) -> None:
    """spaCy takes relations with heads, so if the batch has heads, `_write_tree` stores both."""
    if "heads" not in batch.found:
        _write_attribute(layer, IDS["DEP"], keeps, table, batch)


def _sentence_tokens(table: TokenTable) -> list[list[Token]]:
    return table.rows([token for doc in table.docs for token in doc if not token.is_space])


def _heads(tokens: Sequence[Token]) -> list[int | None]:
    numbers = {token.i: number for number, token in enumerate(tokens, 1)}
    return [(0 if t.head == t else numbers.get(t.head.i)) if t.dep else None for t in tokens]
