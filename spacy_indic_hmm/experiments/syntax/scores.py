"""The usual measures for links and trees, each pooled over all sentences, as percentages."""

from collections.abc import Collection, Iterable, Sequence, Set
from itertools import pairwise
from typing import TypeVar

from spacy_indic_hmm.corpus.layers.matches import Matches

T = TypeVar("T")


def f1(gold: Sequence[Set[T]], found: Sequence[Set[T]]) -> float:
    """Give the F1 of `found` against `gold`, which each have a set of links or spans per sentence.

    When all gold links are "sure" rather than "possible", the alignment error rate is 100 minus F1.
    """
    pairs = zip(gold, found, strict=True)
    return 100 * Matches.total(Matches(len(a & b), len(b), len(a)) for a, b in pairs).f1


def attachment(
    gold: Sequence[Sequence[int]],
    found: Sequence[Sequence[int | None]],
    scored: Iterable[Collection[int]] | None = None,
) -> float:
    """Give the percentage of words whose head in `found` is their head in `gold`.

    Both have a list of heads for each sentence. `scored` has each sentence's positions to score, by
    default all of them.
    """
    scored = (range(len(heads)) for heads in gold) if scored is None else scored
    right = [a[i] == b[i] for a, b, words in zip(gold, found, scored, strict=True) for i in words]
    return 100 * sum(right) / max(len(right), 1)


def neighbour_heads(size: int, step: int, kept: Sequence[int] | None = None) -> list[int]:
    """Give baseline heads, counted from 1, for a sentence of `size` words.

    Each word's head is the next word if `step` is 1, or the previous word if it is -1. `kept` lists
    the positions to chain together, by default all. Other words get head 0.
    """
    chain = (range(size) if kept is None else kept)[::step]
    heads = [0] * size
    for word, head in pairwise(chain):
        heads[word] = head + 1
    return heads
