"""Docs as the sentences of words that tasks take, and their labels put back in place."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain, pairwise
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from spacy.strings import get_string_id
from spacy.tokens import Doc

from spacy_indic_hmm.corpus import LAYERS
from spacy_indic_hmm.corpus.chunks import Chunk, decode
from spacy_indic_hmm.corpus.docs import (
    Names,
    is_attribute,
    name_in_doc,
    read_layer,
    set_token_values,
    to_spans,
)
from spacy_indic_hmm.estimators.dataset import Keys
from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.pipeline.docs import clear_token_values
from spacy_indic_hmm.pipeline.strings import strings_of
from spacy_indic_hmm.tasks import Batch
from spacy_indic_hmm.text.sentences import possible_ends, sentence_ends

T = TypeVar("T")

_FOR_WHITESPACE = {"TAG": "_SP", "POS": "SPACE"}
"""As in spaCy's own pipelines."""
_ids: Memo[tuple[str | None, ...], Keys] = Memo(
    lambda labels: np.array([get_string_id(label or "") for label in labels], dtype=np.uint64),
    size=100,
)


class DocBatch:
    """Makes a `batch` of `docs`, with their `given` layers. `names` are the user's for those.

    Tokens are numbered through all the Docs. Whitespace tokens are in no sentence.
    """

    def __init__(self, docs: Sequence[Doc], given: Sequence[str], names: Names) -> None:
        self.docs, self._names = docs, names
        attributes = [LAYERS[name].doc for name in given if is_attribute(LAYERS[name])]
        self._columns: list[Any] = ["ORTH", "SENT_START", "IS_SPACE", *attributes]
        self.edges = [0, *accumulate(map(len, docs))]
        self._table: NDArray[Any] = np.concatenate([doc.to_array(self._columns) for doc in docs])
        words = self._texts("ORTH")
        self.kept = np.flatnonzero(self._column("IS_SPACE") == 0)
        starts = np.searchsorted(self.kept, self._sentence_starts(words))
        self._cuts: list[int] = np.union1d(starts, [0, len(self.kept)]).tolist()
        self.batch = Batch(self._split(words), {name: self._read(name) for name in given})

    def write(self, layers: Sequence[str]) -> None:
        """Put the batch's labels on the Docs, and drop any older values that described them."""
        self._write_attributes([name for name in layers if is_attribute(LAYERS[name])])
        for layer in LAYERS.values():
            name = name_in_doc(layer, self._names)
            for doc in self.docs if layer.describes in layers else ():
                clear_token_values(doc, name)
            if layer.name not in layers or is_attribute(layer):
                continue
            if layer.kind == "spans":
                for doc, spans in zip(self.docs, self._spans(layer.name), strict=True):
                    doc.spans[name] = to_spans(doc, spans)
            else:
                for doc, values in zip(
                    self.docs, self.by_doc(self.batch.rows(layer.name)), strict=True
                ):
                    set_token_values(doc, name, values)

    def by_doc(self, sentences: Iterable[Iterable[T]]) -> list[list[T | None]]:
        """From one list a sentence to one a Doc, with None for whitespace."""
        values: list[T | None] = list(chain.from_iterable(sentences))
        if len(values) < self.edges[-1]:
            placed = dict(zip(self.kept.tolist(), values, strict=True))
            values = list(map(placed.get, range(self.edges[-1])))
        return [values[start:end] for start, end in pairwise(self.edges)]

    def _column(self, attribute: str) -> NDArray[np.uint64]:
        return self._table[:, self._columns.index(attribute)]

    def _split(self, values: list[T]) -> list[list[T]]:
        """From one value a token to one list a sentence."""
        if len(self.kept) < len(values):
            values = [values[token] for token in self.kept.tolist()]
        return [values[start:end] for start, end in pairwise(self._cuts)]

    def _read(self, name: str) -> list[list[Any]] | None:
        layer = LAYERS[name]
        if is_attribute(layer):
            return self._split([text or None for text in self._texts(layer.doc)])
        if layer.kind != "spans" and not any(doc.user_data for doc in self.docs):
            return None
        return self._split([x for doc in self.docs for x in read_layer(doc, layer, self._names)])

    def _write_attributes(self, layers: list[str]) -> None:
        attributes: list[Any] = [LAYERS[name].doc for name in layers]
        values: Any = np.empty((self.edges[-1], len(layers)), dtype=np.uint64)
        for ids, name, attribute in zip(values.T, layers, attributes, strict=True):
            column, blank = self.batch.found[name], _FOR_WHITESPACE.get(attribute, "")
            for vocab in {doc.vocab for doc in self.docs}:
                for label in filter(None, (*column.names, blank)):
                    vocab.strings.add(label, allow_transient=False)  # type: ignore[call-arg]
            ids[:] = get_string_id(blank)
            ids[self.kept] = _ids[column.names][column.paths.array()]
            if attribute in self._columns:
                np.copyto(ids, self._column(attribute), where=self._column(attribute) != 0)
        for doc, (start, end) in zip(self.docs, pairwise(self.edges), strict=True):
            if layers and start < end:
                doc.from_array(attributes, values[start:end])

    def _spans(self, layer: str) -> list[list[Chunk]]:
        """From places among a sentence's words to places among a Doc's tokens."""
        owners = np.searchsorted(self.edges, self.kept, side="right") - 1
        places = (self.kept - np.array(self.edges)[owners]).tolist()
        placed: list[list[Chunk]] = [[] for _ in self.docs]
        for first, labels in zip(self._cuts, self.batch.rows(layer), strict=False):
            placed[owners[first]] += [
                Chunk(places[first + start], places[first + end - 1] + 1, label)
                for start, end, label in decode(labels)
            ]
        return placed

    def _sentence_starts(self, words: list[str]) -> NDArray[np.intp]:
        """Where a Doc does not say whether a token starts a sentence, our splitter does."""
        flags = self._column("SENT_START")
        inner_ends = set(possible_ends(words)).difference([edge - 1 for edge in self.edges])
        guessed = []
        for doc in sorted(set(map(self._owner, inner_ends))):
            start, end = self.edges[doc : doc + 2]
            if not flags[start + 1 : end].all():
                guessed += [start + place for place in sentence_ends(words[start:end])[:-1]]
        places = np.array(guessed, dtype=np.intp)
        return np.concatenate([self.edges, np.flatnonzero(flags == 1), places[flags[places] == 0]])

    def _owner(self, token: int) -> int:
        return bisect_right(self.edges, token) - 1

    def _texts(self, attribute: str) -> list[str]:
        keys = self._column(attribute)
        return strings_of(keys, lambda t: self.docs[self._owner(t)].vocab.strings[int(keys[t])])
