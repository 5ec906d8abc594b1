"""Labelled sentences, as the flat arrays that estimators learn from."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.column import Column
from spacy_indic_hmm.estimators.features.attributes import NAMES, describer
from spacy_indic_hmm.estimators.hashing.keys import hash_texts
from spacy_indic_hmm.text.keys import TextKeys
from spacy_indic_hmm.text.scripts import common_scripts

T = TypeVar("T")
Keys = NDArray[np.uint64]
Gold = str | frozenset[str] | None
"""A token's label, or a set of labels of which one is right, or None if nothing is known."""
Columns = tuple[Column, ...]
"""Annotation layers that a model gets as input beside the words, such as their languages."""
Constraints = dict[int, bytes] | None
"""From a token's index in a batch to a byte per label: 1 if the token may have that label."""

MAX_LABELS = 2_000


class Dataset:
    """Sentences of `words`, with a `gold` label for each word.

    `keys` is the version of the text keys by which words are normalized. `first_labels` are the
    labels of a model that is being adapted, which keep their numbers. `columns` are further input
    layers that feature templates can use, each under the name that templates call it by.
    """

    def __init__(
        self,
        words: Sequence[Sequence[str]],
        gold: Sequence[Sequence[Gold]],
        keys: TextKeys,
        first_labels: Sequence[str] = (),
        columns: Mapping[str, Sequence[Sequence[str | None]]] | None = None,
    ) -> None:
        self.keys = keys
        lengths = [len(sentence) for sentence in words]
        for layer in (gold, *(columns or {}).values()):
            _check_lengths(layer, lengths)
        self.starts = np.cumsum([0, *lengths], dtype=np.int64)
        vocabulary, self.word_ids = _number(chain.from_iterable(words))
        self._vocabulary, self.attributes = vocabulary, describer(keys).describe(vocabulary)
        self._golds, self.gold_ids = _number(chain.from_iterable(gold))
        self.labels = _collect_labels(self._golds, first_labels)
        self.columns = {name: _column_keys(layer) for name, layer in (columns or {}).items()}

    @cached_property
    def label_ids(self) -> NDArray[np.int32]:
        """Each token's label number, or -1 if it has no single label."""
        numbers: dict[Gold, int] = {label: i for i, label in enumerate(self.labels)}
        return np.array([numbers.get(g, -1) for g in self._golds], dtype=np.int32)[self.gold_ids]

    @cached_property
    def masks(self) -> NDArray[np.uint8]:
        """For each gold value, as numbered in `gold_ids`, a row of the labels that it allows."""
        allowed = [{gold} if isinstance(gold, str) else gold or () for gold in self._golds]
        masks = np.array([[label in a for label in self.labels] for a in allowed], dtype=np.uint8)
        masks[~masks.any(axis=1)] = 1
        return masks

    def scripts(self) -> tuple[str, ...]:
        """The scripts of the words that have a label."""
        is_labelled = np.array([gold is not None for gold in self._golds])[self.gold_ids]
        counts = np.bincount(self.word_ids[is_labelled], minlength=len(self._vocabulary))
        return common_scripts(zip(self._vocabulary, counts.tolist(), strict=True))

    def attribute(self, name: str) -> Keys:
        """The value of the attribute `name`, such as "suffix3", for each word of the vocabulary."""
        return self.attributes[:, NAMES.index(name)]

    def shifted(self, values: NDArray[Any], offset: int, before: int, after: int) -> NDArray[Any]:
        """For each token, give the entry of `values` for the token that is `offset` places later.

        `values` has an entry for each token. Where the offset leads out of the sentence, give
        `before` at the sentence's start and `after` at its end.
        """
        result = np.roll(values, -offset)
        first, end = self.starts[:-1], self.starts[1:]
        for step in range(abs(offset)):
            outside = first + step if offset < 0 else end - 1 - step
            result[outside[end - first > step]] = before if offset < 0 else after
        return result


def _check_lengths(layer: Sequence[Sequence[object]], lengths: list[int]) -> None:
    if len(layer) != len(lengths):
        raise IndicHmmError(f"There are {len(lengths)} sentences, but labels for {len(layer)}.")
    for number, (labels, length) in enumerate(zip(layer, lengths, strict=True), 1):
        if len(labels) != length:
            raise IndicHmmError(f"Sentence {number} has {length} words but {len(labels)} labels.")


def _number(items: Iterable[T]) -> tuple[list[T], NDArray[np.int32]]:
    """The distinct items, and each item's place among them."""
    flat = list(items)
    try:
        places = {item: i for i, item in enumerate(dict.fromkeys(flat))}
    except TypeError as error:
        raise IndicHmmError(f"Words and labels must be strings ({error}).") from None
    return list(places), np.fromiter(map(places.__getitem__, flat), np.int32, len(flat))


def _column_keys(layer: Sequence[Sequence[str | None]]) -> Keys:
    values, ids = _number(chain.from_iterable(layer))
    return hash_texts(None if value is None else str(value) for value in values)[ids]


def _collect_labels(golds: list[Gold], first_labels: Sequence[str]) -> tuple[str, ...]:
    found = {gold for gold in golds if gold is not None and not isinstance(gold, frozenset)}
    for label in found:
        if not isinstance(label, str):
            raise IndicHmmError(f"A label must be a str or None, not {label!r}.")
    if not found:
        raise IndicHmmError("There is nothing to learn from: no word of the corpus has a label.")
    labels = (*first_labels, *sorted(map(str, found.difference(first_labels))))
    if len(labels) > MAX_LABELS:
        raise IndicHmmError(
            f"The corpus has {len(labels):,} different labels, and the limit is {MAX_LABELS:,}. "
            "Are words and labels swapped?"
        )
    return labels
