"""Sentences as a transformer takes them: in word pieces, windows and batches of like length."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np


class Window(NamedTuple):
    """A sentence, or as much of one as the transformer can see at once."""

    start: int
    """The index of the window's first word, counted through all the sentences."""
    words: list[list[int]]
    """The ids of each word's pieces."""
    size: int
    """The number of pieces in the window."""


def windows(
    sentences: Sequence[Sequence[str]], pieces_of: Callable[[str], list[int]], most: int
) -> Iterator[Window]:
    """Cut `sentences` between words, so that no window has more than `most` word pieces.

    `pieces_of` gives the ids of a word's pieces.
    """
    start = 0
    for sentence in sentences:
        words: list[list[int]] = []
        size = 0
        for pieces in map(pieces_of, sentence):
            if size + len(pieces) > most:
                yield Window(start, words, size)
                start, words, size = start + len(words), [], 0
            words.append(pieces)
            size += len(pieces)
        if words:
            yield Window(start, words, size)
        start += len(words)


def batches(sizes: Sequence[int], most: int, seed: int = 0) -> list[list[int]]:
    """Group items of similar `sizes` into batches, and give each batch as a list of indices.

    With padding, a batch's size is at most `most`, unless one item alone is larger. `seed` sets the
    random order of the batches, and of items of equal size.
    """
    random = np.random.default_rng(seed)
    groups: list[list[int]] = []
    for index in np.lexsort((random.random(len(sizes)), np.array(sizes))).tolist():
        if not groups or sizes[index] * (len(groups[-1]) + 1) > most:
            groups.append([])
        groups[-1].append(index)
    return [groups[place] for place in random.permutation(len(groups))]
