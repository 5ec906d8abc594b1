"""The gold labels of one layer, as a network is trained on them and as its guesses are read."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.estimators.dataset import Dataset, Gold
from spacy_indic_hmm.teacher.batches import Window
from spacy_indic_hmm.text.keys import LATEST


class LabelTargets:
    """The `gold` labels of the sentences `words`. A network scores each label at each word."""

    def __init__(self, words: Sequence[Sequence[str]], gold: Sequence[Sequence[Gold]]) -> None:
        self._data = Dataset(words, gold, LATEST)
        self.size = len(self._data.labels)

    def allowed(self, batch: Sequence[Window]) -> NDArray[np.bool_]:
        """Say for each word of `batch` (rows) which of the network's choices are right."""
        found: NDArray[np.bool_] = self._data.masks[self._data.gold_ids[word_numbers(batch)]] > 0
        return found

    def read(self, ranked: NDArray[Any], given: Sequence[Sequence[Gold]]) -> list[Any]:
        """Give a label for each word, from its `ranked` guesses and its label in `given`."""
        named = np.array(self._data.labels, dtype=object)[ranked].tolist()
        return list(map(_likeliest, named, chain.from_iterable(given)))


class HeadTargets:
    """The `gold` heads of some sentences. A network scores each word of a window as the head.

    The root is its own head. A guess is the distance to the head, in 16 bits.
    """

    size = 0

    def __init__(self, gold: Sequence[Sequence[int | None]]) -> None:
        distances = [x and x - n for row in gold for n, x in enumerate(row, 1)]
        self._distances = np.array(distances, dtype=float)  # An unknown head becomes NaN.

    def allowed(self, batch: Sequence[Window]) -> NDArray[np.bool_]:
        """A word whose head is unknown, or is outside its window, may take any head."""
        sizes = [len(window.words) for window in batch]
        columns = np.arange(max(sizes))
        inside = columns < np.repeat(sizes, sizes)[:, None]
        heads = places(batch) + self._distances[word_numbers(batch)]
        right = inside & (columns == heads[:, None])
        return np.where(right.any(axis=1, keepdims=True), right, inside)

    def read(self, ranked: NDArray[Any], given: Sequence[Sequence[Any]]) -> list[Any]:
        """Give each word its head in `given`, or else the best of its `ranked` guesses."""
        known = chain.from_iterable(enumerate(row, 1) for row in given)
        pairs = zip(known, ranked[:, 0].astype(np.int16).tolist(), strict=True)
        return [(x and number + x) if head is None else head for (number, head), x in pairs]


Targets = LabelTargets | HeadTargets


def word_numbers(batch: Sequence[Window]) -> NDArray[np.intp]:
    """Give each word of `batch` its index in the whole text, in `Network.forward`'s row order."""
    return np.concatenate([np.arange(len(window.words)) + window.start for window in batch])


def places(batch: Sequence[Window]) -> NDArray[np.intp]:
    """Give each word of `batch` its index in its window."""
    return np.concatenate([np.arange(len(window.words)) for window in batch])


def _likeliest(ranked: list[str], given: Gold) -> Any:
    if isinstance(given, frozenset):
        return next((label for label in ranked if label in given), given)
    return given or ranked[0]
