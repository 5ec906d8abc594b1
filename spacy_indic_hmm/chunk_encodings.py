"""The names and marks of the chunk encodings. `corpus.chunks` encodes and decodes by them.

They stand outside `corpus`, which is slow to import, because spaCy imports the chunker's options
whenever it loads any pipeline.
"""

from typing import NamedTuple

from spacy_indic_hmm.errors import IndicHmmError

PLACEMENTS = ("every", "first", "last")
"""Which tokens of a chunk carry its phrase label."""


class Marking(NamedTuple):
    """The marks of a chunk's `first`, `middle` and `last` tokens, and of a `single` token."""

    first: str
    middle: str
    last: str
    single: str
    sparing: bool = False
    """Whether B or E is used only between adjacent chunks with the same label, as in IOB1."""


SCHEMES = {
    "bio": Marking("B", "I", "I", "B"),
    "iob1": Marking("B", "I", "I", "B", sparing=True),
    "ioe": Marking("I", "I", "E", "E"),
    "ioe1": Marking("I", "I", "E", "E", sparing=True),
    "bilou": Marking("B", "I", "L", "U"),
    "bioes": Marking("B", "I", "E", "S"),
    "strt-cnt": Marking("STRT", "CNT", "CNT", "STRT"),
    "strt-cnt-stp": Marking("STRT", "CNT", "STP", "STRT"),
    "strt-stp": Marking("STRT", "CNT", "STP", "STRT_STP"),
}
ENCODINGS = tuple(SCHEMES)
_ALIASES = {
    "iob": "bio",
    "iob2": "bio",
    "ioe2": "ioe",
    "biluo": "bilou",
    "iobes": "bioes",
    "2-tag": "strt-cnt",
    "3-tag": "strt-cnt-stp",
    "strt-cnt-end": "strt-cnt-stp",
    "4-tag": "strt-stp",
    "strt-cnt-stp-strt-stp": "strt-stp",
}


def encoding_name(name: str) -> str:
    """Give the standard name in `ENCODINGS` for `name`, which may be an alias such as IOB2."""
    key = name.lower().replace("_", "-")
    key = _ALIASES.get(key, key)
    if key not in SCHEMES:
        raise IndicHmmError(f"Unknown chunk encoding {name!r}. Choose from {', '.join(ENCODINGS)}.")
    return key
