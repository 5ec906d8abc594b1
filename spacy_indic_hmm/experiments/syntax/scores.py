"""The usual measures for links and trees, each pooled over all sentences, as percentages."""

from collections.abc import Collection, Iterable, Sequence, Set
from itertools import pairwise
from typing import TypeVar

from spacy_indic_hmm.evaluation.scores import Matches

T = TypeVar("T")


def f1(gold: Sequence[Set[T]], found: Sequence[Set[T]]) -> float:
    """When every gold link is sure, the alignment error rate is what F1 lacks of 100."""
    pairs = zip(gold, found, strict=True)
    return 100 * Matches.total(Matches(len(a & b), len(b), len(a)) for a, b in pairs).f1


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
