"""The usual measures for links and trees, each pooled over all sentences, as percentages."""

from collections.abc import Collection, Iterable, Sequence, Set
from itertools import pairwise
from typing import TypeVar

T = TypeVar("T")


def precision_recall_f1(
    gold: Sequence[Set[T]], found: Sequence[Set[T]]
) -> tuple[float, float, float]:
    """When every gold link is sure, the alignment error rate is 1 - F1."""
    right = 100 * sum(len(a & b) for a, b in zip(gold, found, strict=True))
    wanted, given = sum(map(len, gold)), sum(map(len, found))
    return right / max(given, 1), right / max(wanted, 1), 2 * right / max(given + wanted, 1)


def attachment(
    gold: Sequence[Sequence[int]],
    found: Sequence[Sequence[int | None]],
    scored: Iterable[Collection[int]] | None = None,
) -> float:
    """The share of words with the right head, among each sentence's `scored` positions."""
    scored = (range(len(heads)) for heads in gold) if scored is None else scored
    right = [a[i] == b[i] for a, b, words in zip(gold, found, scored, strict=True) for i in words]
    return 100 * sum(right) / max(len(right), 1)


def neighbour_heads(size: int, step: int, kept: Sequence[int] | None = None) -> list[int]:
    """The trivial tree: each kept word hangs from the next (step 1) or the previous (step -1)."""
    chain = (range(size) if kept is None else kept)[::step]
    heads = [0] * size
    for word, head in pairwise(chain):
        heads[word] = head + 1
    return heads
