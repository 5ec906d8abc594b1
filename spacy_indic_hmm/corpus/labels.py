"""The types in which a sentence's labels are passed around."""

from collections.abc import Sequence
from typing import Any

Labels = list[str | None]
"""One label for each word of a sentence, or None where a word has no label."""
Rows = Sequence[Sequence[Any] | None]
"""One layer of several sentences. Each sentence has a value for each word, or is None."""


def completed(given: Labels | None, found: Sequence[str | None] | None) -> Labels | None:
    """Keep the labels that are `given`, and fill the gaps between them from `found`."""
    if given and found:
        return [old or new for old, new in zip(given, found, strict=True)]
    return given or (None if found is None else list(found))
