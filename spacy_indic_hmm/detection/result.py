"""What a detector says of a text."""

from collections.abc import Mapping
from typing import NamedTuple

Variety = tuple[str, str]
"""A language in a script, such as ("ta", "Latn")."""


class Detection(NamedTuple):
    """A text's `language`, the `script` that shows it, and the `probability` that it is right.

    `language` is a code of ISO 639, or "und". `script` is a code of ISO 15924, such as "Deva".
    """

    language: str
    script: str
    probability: float


def counted(tally: Mapping[str, int], unit: str) -> str:
    """Say how many texts, which are called `unit`, the `tally` has in each language."""
    ranked = sorted(tally.items(), key=lambda item: (-item[1], item[0]))
    return f"{unit} by language: {', '.join(f'{x} {count:,}' for x, count in ranked)}."
