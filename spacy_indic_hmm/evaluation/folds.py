"""Split a corpus into folds for cross-validation."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.options import choose

T = TypeVar("T")

SPLITS = ("interleaved", "blocks")
""""interleaved" deals sentences out in turn. "blocks" cuts runs, which keeps documents together."""


def folds(
    items: Sequence[T], n: int, split: str = "interleaved"
) -> Iterator[tuple[list[T], list[T]]]:
    """Divide `items` into `n` pairs of training and test items. Each item is tested once.

    `split` is one of `SPLITS`, and says how items are assigned to folds.
    """
    choose("split", split, SPLITS)
    if not 2 <= n <= len(items):
        raise IndicHmmError(
            f"Cannot make {n} folds of {len(items):,} sentences. "
            "Ask for two or more, and give at least a sentence for each."
        )
    homes = [i * n // len(items) if split == "blocks" else i % n for i in range(len(items))]
    for fold in range(n):
        yield (
            [item for item, home in zip(items, homes, strict=True) if home != fold],
            [item for item, home in zip(items, homes, strict=True) if home == fold],
        )
