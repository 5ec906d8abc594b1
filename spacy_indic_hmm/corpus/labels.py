"""The types in which a sentence's labels are passed around."""

from collections.abc import Sequence
from typing import Any, cast

Labels = list[str | None]
"""One label for each word of a sentence, or None where a word has no label."""
Rows = Sequence[Sequence[Any] | None]
"""One layer of several sentences. Each sentence has a value for each word, or is None."""


def completed(given: Labels | None, found: Sequence[str | None] | None) -> Labels | None:
    """Keep the labels that are `given`, and fill the gaps between them from `found`."""
    if given and found:
        return [old or new for old, new in zip(given, found, strict=True)]
    return given or (None if found is None else list(found))


def filled(labels: Sequence[str | None] | None, length: int, missing: str = "_") -> Sequence[str]:
    """Give a sentence's `labels`, with `missing` wherever a word has no label.

    If `labels` is None, the result is `missing` for each of the sentence's `length` words.
    """
    if labels is None:
        return [missing] * length
    if all(labels):
        return cast("Sequence[str]", labels)
    return [label or missing for label in labels]


def sure(rows: list[Labels]) -> list[Labels]:
    """Replace with None each label in `rows` that is a set of alternatives and not one string."""
    return [[label if isinstance(label, str) else None for label in row] for row in rows]
