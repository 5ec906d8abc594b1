"""The last column of a sheet, which holds all that an import needs besides the tags.

It is in the rows, and the tagset in its heading, because a CSV file keeps nothing else.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

HEADING = "key, do not edit"

_BEFORE_TAGS = "; tags: "
_KEY = re.compile(r"k([0-9a-f]{8})-(\d{1,9})-(\d{1,9})-(\d{1,12})-([01])\[(.+)\]", re.I | re.DOTALL)


class Key(NamedTuple):
    """A `word`, its number among `total` tokens, its sentence's, and whether a `space` follows."""

    export: str
    """Equal in all rows of one export."""
    total: int
    token: int
    sentence: int
    space: bool
    word: str

    def __str__(self) -> str:
        numbers = f"{self.total}-{self.token}-{self.sentence}-{self.space:d}"
        return f"k{self.export}-{numbers}[{self.word}]"


def parse_key(text: str) -> Key | None:
    found = _KEY.fullmatch(text.strip())
    if not found or not 1 <= int(found[3]) <= int(found[2]):
        return None
    total, token, sentence, space = map(int, found.group(2, 3, 4, 5))
    return Key(found[1].lower(), total, token, sentence, bool(space), found[6])


def heading_with(tags: Iterable[str]) -> str:
    return HEADING + _BEFORE_TAGS + " ".join(tags)


def tags_in(heading: str) -> list[str]:
    return heading[len(HEADING + _BEFORE_TAGS) :].split()
