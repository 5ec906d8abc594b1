"""The key column, the last in a sheet, which holds all that an import needs besides the tags.

Each row's key identifies its token, and the column's heading lists the allowed tags. Both are kept
in cells because a CSV copy keeps nothing but cells.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

HEADING = "key, do not edit"

_BEFORE_TAGS = "; tags: "
_KEY = re.compile(r"k([0-9a-f]{8})-(\d{1,9})-(\d{1,9})-(\d{1,12})-([01])\[(.+)\]", re.I | re.DOTALL)


class Key(NamedTuple):
    """Identifies one row: its `word`, and its `token` number among the export's `total` tokens.

    `sentence` is the number of the token's sentence, and `space` is whether a space follows the
    word.
    """

    export: str
    """A hash of the exported text, which is the same in all rows of one export."""
    total: int
    token: int
    sentence: int
    space: bool
    word: str

    def __str__(self) -> str:
        numbers = f"{self.total}-{self.token}-{self.sentence}-{self.space:d}"
        return f"k{self.export}-{numbers}[{self.word}]"


def parse_key(text: str) -> Key | None:
    """Read the `text` of a cell in the key column. Gives None if it is not a valid key."""
    found = _KEY.fullmatch(text.strip())
    if not found or not 1 <= int(found[3]) <= int(found[2]):
        return None
    total, token, sentence, space = map(int, found.group(2, 3, 4, 5))
    return Key(found[1].lower(), total, token, sentence, bool(space), found[6])


def heading_with(tags: Iterable[str]) -> str:
    """Make the key column's heading, which lists the allowed `tags`."""
    return HEADING + _BEFORE_TAGS + " ".join(tags)


def tags_in(heading: str) -> list[str]:
    """Give the allowed tags that the key column's `heading` lists."""
    return heading[len(HEADING + _BEFORE_TAGS) :].split()
