"""Docs as the sentences of words that tasks take, and their labels put back in place."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain, pairwise
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import IS_SPACE, ORTH, SENT_START
from spacy.tokens import Doc

from spacy_indic_hmm.corpus import Labels
from spacy_indic_hmm.pipeline.docs import token_values
from spacy_indic_hmm.pipeline.strings import strings_of
from spacy_indic_hmm.text.sentences import possible_ends, sentence_ends

T = TypeVar("T")


class Batch:
    """Tokens are numbered through all the Docs. Whitespace tokens are in no sentence."""

    def __init__(self, docs: Sequence[Doc], reads: Sequence[int] = ()) -> None:
        """`reads` are the attributes that are wanted besides the words."""
        self.docs, self._columns = docs, [ORTH, SENT_START, IS_SPACE, *reads]
        self.edges = [0, *accumulate(map(len, docs))]
        self._table: NDArray[Any] = np.concatenate([doc.to_array(self._columns) for doc in docs])
        words = self._texts(ORTH)
        self.kept = np.flatnonzero(self.column(IS_SPACE) == 0)
        starts = np.searchsorted(self.kept, self._sentence_starts(words))
        self._cuts: list[int] = np.union1d(starts, [0, len(self.kept)]).tolist()
        self.sentences = self.split(words)

    def column(self, attribute: int) -> NDArray[np.uint64]:
        return self._table[:, self._columns.index(attribute)]

    def split(self, values: list[T]) -> list[list[T]]:
        """From one value a token to one list a sentence."""
        if len(self.kept) < len(values):
            values = [values[token] for token in self.kept.tolist()]
        return [values[start:end] for start, end in pairwise(self._cuts)]

    def labels(self, attribute: int) -> list[Labels]:
        return self.split([text or None for text in self._texts(attribute)])

    def given(self, attribute: int) -> list[Labels] | None:
        return self.labels(attribute) if self.column(attribute).any() else None

    def extension(self, name: str) -> list[Labels] | None:
        if not any(doc.user_data for doc in self.docs):
            return None
        values = chain.from_iterable(token_values(doc, name) for doc in self.docs)
        return self.split([value if isinstance(value, str) else None for value in values])

    def by_doc(self, sentences: Iterable[Iterable[T]]) -> list[list[T | None]]:
        """From one list a sentence to one a Doc, with None for whitespace."""
        values: list[T | None] = list(chain.from_iterable(sentences))
        if len(values) < self.edges[-1]:
            placed = dict(zip(self.kept.tolist(), values, strict=True))
            values = list(map(placed.get, range(self.edges[-1])))
        return [values[start:end] for start, end in pairwise(self.edges)]

    def _sentence_starts(self, words: list[str]) -> NDArray[np.intp]:
        """Where a Doc does not say whether a token starts a sentence, our splitter does."""
        flags = self.column(SENT_START)
        guessed = []
        for doc in sorted({self._owner(place) for place in self._possible_ends(words)}):
            start, end = self.edges[doc : doc + 2]
            if not flags[start + 1 : end].all():
                guessed += [start + place for place in sentence_ends(words[start:end])[:-1]]
        places = np.array(guessed, dtype=np.intp)
        return np.concatenate([self.edges, np.flatnonzero(flags == 1), places[flags[places] == 0]])

    def _possible_ends(self, words: list[str]) -> set[int]:
        """Those within a Doc."""
        return set(possible_ends(words)).difference([edge - 1 for edge in self.edges])

    def _owner(self, token: int) -> int:
        return bisect_right(self.edges, token) - 1

    def _texts(self, attribute: int) -> list[str]:
        keys = self.column(attribute)
        return strings_of(keys, lambda t: self.docs[self._owner(t)].vocab.strings[int(keys[t])])
