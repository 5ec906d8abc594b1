"""Word links in the Pharaoh format that aligners print, such as "0-0 1-3".

Each line is a sentence pair. Each link is an English and a Hindi position, counted from 0.
"""

import re
from collections.abc import Iterable, Sequence

from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.syntax.trees import MAX_WORDS, check_length, quote

Links = set[tuple[int, int]]

_LINK = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")


def to_pharaoh(links: Links) -> str:
    """Write the `links` of one sentence pair as a line, in sorted order."""
    return " ".join(f"{i}-{j}" for i, j in sorted(links))


def read_pharaoh(lines: Iterable[str], source: str = "the links") -> list[Links]:
    """Give a set of links for each of `lines`. An empty line is a sentence without links.

    `source` names the input in error messages.
    """
    return [
        {_link(text, source, number) for text in line.split()}
        for number, line in enumerate(lines, 1)
    ]


def _link(text: str, source: str, number: int) -> tuple[int, int]:
    match = _LINK.fullmatch(text)
    if not match:
        raise IndicHmmError(f"{source}, line {number}: {text[:40]!r} is not a link such as 0-2")
    return int(match[1]), int(match[2])


def check_links(english: Sequence[str], hindi: Sequence[str], links: Links) -> None:
    """Refuse a sentence pair that cannot be projected.

    `english` and `hindi` must each have 1 to `MAX_WORDS` words, and all `links` must point at them.
    """
    for words in english, hindi:
        if not words:
            raise IndicHmmError("a sentence without words has no tree: leave out the pair")
        check_length(words, MAX_WORDS, "projection")
    for i, j in sorted(links):
        if not (0 <= i < len(english) and 0 <= j < len(hindi)):
            raise IndicHmmError(
                f"the link {i}-{j} does not fit {quote(english)}, which has {len(english)} words "
                f"and {len(hindi)} in translation: links count from 0, English first, and must "
                "be made on the same tokens as the trees"
            )
