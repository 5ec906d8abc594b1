"""Find the test sentences that repeat, or nearly repeat, text that a model has learned."""

from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.estimators.dataset import Keys
from spacy_indic_hmm.estimators.hashing.keys import combine, hash_text
from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.text.folding import fold

_GRAM = 4
_PADDING = [1] * (_GRAM - 1)
_hashes: Memo[str, int] = Memo(
    lambda word: hash_text(fold(word)) if any(map(str.isalnum, word)) else 0, 300_000
)
"""Corpora differ in case, encoding and punctuation, so words are normalized before hashing.

Punctuation hashes to 0, and is dropped.
"""


class LearnedText:
    """The word 4-grams of the training `sentences`. A shorter sentence counts as one 4-gram."""

    def __init__(self, sentences: Iterable[Sequence[str]]) -> None:
        self._grams = np.sort(_grams(sentences)[0])

    def repeats(self, sentences: Sequence[Sequence[str]]) -> list[bool]:
        """Say for each of `sentences` whether at least half its 4-grams are in the training set."""
        grams, owners = _grams(sentences)
        is_learned = self._grams.searchsorted(grams, "right") > self._grams.searchsorted(grams)
        shared = np.bincount(owners, is_learned, len(sentences))
        totals = np.bincount(owners, minlength=len(sentences))
        return list(map(bool, (2 * shared >= totals) & (totals > 0)))


def _grams(sentences: Iterable[Sequence[str]]) -> tuple[Keys, NDArray[np.intp]]:
    """Give the hash of each 4-gram, and the number of its sentence."""
    rows = [list(filter(None, map(_hashes.__getitem__, words))) for words in sentences]
    rows = [(row + _PADDING)[:_GRAM] if 0 < len(row) < _GRAM else row for row in rows]
    hashes = np.fromiter(chain.from_iterable(rows), np.uint64)
    owners = np.repeat(np.arange(len(rows)), list(map(len, rows)))
    starts = np.flatnonzero(owners[: 1 - _GRAM] == owners[_GRAM - 1 :])
    return combine(1, [hashes[starts + step] for step in range(_GRAM)]), owners[starts]
