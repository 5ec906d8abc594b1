"""Chunks as spans, and the schemes that spell them with one label a token."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from spacy_indic_hmm.corpus.bio import name_chunks
from spacy_indic_hmm.errors import IndicHmmError

OUTSIDE = "O"
PLACEMENTS = ("every", "first", "last")
"""Which tokens of a chunk carry its phrase label."""


class Chunk(NamedTuple):
    """The tokens `start` up to, but without, `end`. The label is "" for a bare boundary."""

    start: int
    end: int
    label: str = ""


class _Scheme(NamedTuple):
    first: str
    middle: str
    last: str
    single: str
    sparing: bool = False
    """Marks an edge only where two chunks of one label touch."""


_SCHEMES = {
    "bio": _Scheme("B", "I", "I", "B"),
    "iob1": _Scheme("B", "I", "I", "B", sparing=True),
    "ioe": _Scheme("I", "I", "E", "E"),
    "ioe1": _Scheme("I", "I", "E", "E", sparing=True),
    "bilou": _Scheme("B", "I", "L", "U"),
    "bioes": _Scheme("B", "I", "E", "S"),
    "strt-cnt": _Scheme("STRT", "CNT", "CNT", "STRT"),
    "strt-cnt-stp": _Scheme("STRT", "CNT", "STP", "STRT"),
    "strt-stp": _Scheme("STRT", "CNT", "STP", "STRT_STP"),
}
ENCODINGS = tuple(_SCHEMES)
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
_OPENING = frozenset({"B", "U", "S", "STRT", "STRT_STP"})
_CLOSING = frozenset({"L", "U", "E", "S", "STP", "STRT_STP"})
MARKS = _OPENING | _CLOSING | {"I", "CNT", OUTSIDE}
_SPELLINGS = {"END": "STP", "STRT_END": "STRT_STP"}
_MARKED = re.compile(r"([A-Z_]+)(?:[-:](.*))?", re.DOTALL)
_SERIAL = re.compile(r"\.?(?<![0-9])[0-9]++$")


def encoding_name(name: str) -> str:
    """Give the name in `ENCODINGS` for any accepted spelling of it."""
    key = name.lower().replace("_", "-")
    key = _ALIASES.get(key, key)
    if key not in _SCHEMES:
        raise IndicHmmError(f"Unknown chunk encoding {name!r}. Choose from {', '.join(ENCODINGS)}.")
    return key


@lru_cache(maxsize=256)
def _scheme(encoding: str, label_on: str) -> _Scheme:
    scheme = _SCHEMES[encoding_name(encoding)]
    if label_on not in PLACEMENTS:
        raise IndicHmmError(f"label_on is {label_on!r}. Choose from {', '.join(PLACEMENTS)}.")
    if scheme.sparing and label_on != "every":
        raise IndicHmmError(f"{encoding} tells chunks apart by label: use label_on='every'.")
    return scheme


@lru_cache(maxsize=4096)
def split_label(label: str | None) -> tuple[str, str]:
    """Give the mark and the phrase label: ("B", "NP") for "B-NP", and ("", "NP") for "NP"."""
    if not label:
        return OUTSIDE, ""
    match = _MARKED.fullmatch(label)
    if not match:
        return "", label
    mark = _SPELLINGS.get(match[1], match[1])
    return (mark, match[2] or "") if match[2] or mark in MARKS else ("", label)


def encode(
    chunks: Iterable[tuple[int, int, str]],
    length: int,
    encoding: str = "bio",
    *,
    labelled: bool = True,
    label_on: str = "every",
) -> list[str]:
    """Spell `chunks` as `length` labels, such as B-NP or STRT-NP; without `labelled`, B or STRT."""
    scheme = _scheme(encoding, label_on)
    ordered = sorted((start, end, label if labelled else "") for start, end, label in chunks)
    labels = [OUTSIDE] * length
    reached = 0
    for start, end, label in ordered:
        if not reached <= start < end <= length:
            raise IndicHmmError(
                f"The chunk {start}:{end} is empty, overlaps another "
                f"or lies outside the sentence of {length} tokens."
            )
        labels[start:end] = _spell(scheme, end - start, label, label_on)
        reached = end
    return _spare(labels) if scheme.sparing else labels


def _spell(scheme: _Scheme, size: int, label: str, label_on: str) -> list[str]:
    suffix = f"-{label}" if label else ""
    if size == 1:
        return [scheme.single + suffix]
    return [
        scheme.first + (suffix if label_on != "last" else ""),
        *[scheme.middle + (suffix if label_on == "every" else "")] * (size - 2),
        scheme.last + (suffix if label_on != "first" else ""),
    ]


def _spare(labels: list[str]) -> list[str]:
    """Turn each B or E into I, unless it parts two chunks of one label."""
    padded = [OUTSIDE, *labels, OUTSIDE]
    for index, label in enumerate(labels):
        neighbour = padded[index if label[0] == "B" else index + 2]
        if label != OUTSIDE and (neighbour == OUTSIDE or neighbour[1:] != label[1:]):
            labels[index] = "I" + label[1:]
    return labels


def decode(
    labels: Sequence[str | None],
    encoding: str = "bio",
    strict: bool = False,
    *,
    label_on: str = "every",
) -> list[Chunk]:
    """Give the chunks that `labels` spell. None counts as outside.

    One rule reads every scheme and repairs what is ill-formed: a token joins the chunk before it,
    unless it opens a chunk, that chunk was closed, or their labels differ by more than case.
    With `strict`, labels that `encode` would not have written are refused.
    """
    _scheme(encoding, label_on)
    chunks = _repair(labels)
    if strict and (index := first_fault(labels, chunks, encoding, label_on)) is not None:
        raise IndicHmmError(
            f"The chunk label {labels[index]!r} of token {index + 1} is ill-formed in {encoding}. "
            "Correct it, or leave out strict to have it repaired."
        )
    return chunks


def _repair(labels: Sequence[str | None]) -> list[Chunk]:
    chunks = []
    start, current = -1, ""
    for index, (mark, label) in enumerate(map(split_label, [*labels, OUTSIDE])):
        differs = label != current and label and current and label.lower() != current.lower()
        if start >= 0 and (differs or mark == OUTSIDE or mark in _OPENING):
            chunks.append(Chunk(start, index, current))
            start = -1
        if mark == OUTSIDE:
            continue
        start, current = (index, label) if start < 0 else (start, current or label)
        if mark in _CLOSING:
            chunks.append(Chunk(start, index + 1, current))
            start = -1
    return chunks


def first_fault(
    labels: Sequence[str | None], chunks: Iterable[Chunk], encoding: str, label_on: str = "every"
) -> int | None:
    """Give the index of the first label that is not how `encoding` spells `chunks`."""
    expected = encode(chunks, len(labels), encoding, label_on=label_on)
    if expected == labels:
        return None
    pairs = enumerate(zip(labels, expected, strict=True))
    return next((i for i, (got, right) in pairs if split_label(got) != split_label(right)), None)


def convert(
    labels: Sequence[str | None], source: str, target: str, strict: bool = False
) -> list[str]:
    """Respell `labels` from one encoding in another."""
    return encode(decode(labels, source, strict), len(labels), target)


def respelt(labels: Sequence[str | None], encoding: str = "bio") -> list[str | None]:
    """Give well-formed labels in `encoding`. A token without a label stays so."""
    return [old and new for old, new in zip(labels, convert(labels, "bio", encoding), strict=True)]


def can_follow(
    before: str | None, after: str | None, encoding: str = "bio", *, label_on: str = "every"
) -> bool:
    """Say whether the label `after` may come next to `before`. None is the sentence's edge.

    With `label_on` "first" or "last", every chunk is taken to have a label.
    """
    scheme = _scheme(encoding, label_on)
    (mark_a, label_a), (mark_b, label_b) = split_label(before), split_label(after)
    if scheme.sparing:
        known = {mark_a, mark_b} <= {scheme.first, scheme.last, OUTSIDE}
        touching = OUTSIDE not in (mark_a, mark_b) and label_a == label_b
        return known and (touching or (mark_a != "E" and mark_b != "B"))
    agree = label_on != "every" or label_a == label_b
    return any(
        ends == begins and (ends or agree)
        for _, ends in _places(scheme, mark_a, label_a, label_on)
        for begins, _ in _places(scheme, mark_b, label_b, label_on)
    )


def _places(scheme: _Scheme, mark: str, label: str, label_on: str) -> list[tuple[bool, bool]]:
    """List where a token so labelled can stand, as (begins its chunk, ends its chunk)."""
    if mark == OUTSIDE:
        return [(True, True)]
    places = (True, False), (False, False), (False, True), (True, True)
    return [
        (begins, ends)
        for own, (begins, ends) in zip(scheme[:4], places, strict=True)
        if own == mark
        and (label_on == "every" or bool(label) == (begins if label_on == "first" else ends))
    ]


def to_names(labels: Sequence[str | None]) -> list[str | None]:
    """Give each token its chunk's name as the Indian treebanks do: NP, NP2, VGF, NP3."""
    names = name_chunks(labels)
    return to_names(encode(decode(labels), len(labels))) if names is None else names


def from_names(names: Sequence[str | None]) -> list[str | None] | None:
    """Turn chunk names into BIO. None if no token has one."""
    if not any(names):
        return None
    return [
        ("I" if name == previous else "B") + _suffix(name) if name else OUTSIDE
        for previous, name in zip([None, *names], names, strict=False)
    ]


@lru_cache(maxsize=4096)
def _suffix(name: str) -> str:
    # NULL__NP is a noun chunk whose head is elided.
    label = re.sub("^NULL_+", "", _SERIAL.sub("", name))
    return f"-{label}" if label else ""
