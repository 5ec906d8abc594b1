"""Chunks as spans, and the encodings, such as BIO, that spell them with one label per token.

A label such as B-NP has a mark (B), for the token's position in its chunk, and a phrase label (NP).
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from spacy_indic_hmm.chunk_encodings import PLACEMENTS, SCHEMES, Marking, encoding_name
from spacy_indic_hmm.corpus.bio import name_chunks, spans_of
from spacy_indic_hmm.errors import IndicHmmError

OUTSIDE = "O"


class Chunk(NamedTuple):
    """The tokens from `start` up to `end`, exclusive. `label` is "" for an unlabelled chunk."""

    start: int
    end: int
    label: str = ""


_OPENING = frozenset({"B", "U", "S", "STRT", "STRT_STP"})
_CLOSING = frozenset({"L", "U", "E", "S", "STP", "STRT_STP"})
MARKS = _OPENING | _CLOSING | {"I", "CNT", OUTSIDE}
_SPELLINGS = {"END": "STP", "STRT_END": "STRT_STP"}
_MARKED = re.compile(r"([A-Z_]+)(?:[-:](.*))?", re.DOTALL)
_SERIAL = re.compile(r"\.?(?<![0-9])[0-9]++$")


@lru_cache(maxsize=256)
def _scheme(encoding: str, label_on: str) -> Marking:
    scheme = SCHEMES[encoding_name(encoding)]
    if label_on not in PLACEMENTS:
        raise IndicHmmError(f"label_on is {label_on!r}. Choose from {', '.join(PLACEMENTS)}.")
    if scheme.sparing and label_on != "every":
        raise IndicHmmError(f"{encoding} tells chunks apart by label: use label_on='every'.")
    return scheme


@lru_cache(maxsize=4096)
def split_label(label: str | None) -> tuple[str, str]:
    """Split `label` into mark and phrase label: "B-NP" gives ("B", "NP"), "NP" gives ("", "NP")."""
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
    """Give one label per token, such as B-NP or STRT-NP, for a sentence of `length` tokens.

    `chunks` are (start, end, label) spans that must not overlap, and `encoding` is one of
    `ENCODINGS`. If `labelled` is false, only the marks are written, such as B or STRT. `label_on`
    says which tokens of a chunk carry its phrase label: "every", "first" or "last".
    """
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


def _spell(scheme: Marking, size: int, label: str, label_on: str) -> list[str]:
    suffix = f"-{label}" if label else ""
    if size == 1:
        return [scheme.single + suffix]
    return [
        scheme.first + (suffix if label_on != "last" else ""),
        *[scheme.middle + (suffix if label_on == "every" else "")] * (size - 2),
        scheme.last + (suffix if label_on != "first" else ""),
    ]


def _spare(labels: list[str]) -> list[str]:
    """Turn each B or E into I, unless it separates two chunks with the same label."""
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
    """Give the chunks that `labels` spell, one label per token. None counts as outside.

    One rule reads every encoding and repairs what is ill-formed: a token joins the chunk before it,
    unless its mark opens a chunk, that chunk was closed, or their phrase labels differ by more than
    case. With `strict`, labels are refused unless `encode` would have written them with this
    `encoding` and `label_on`. Without `strict`, those two arguments do not affect the chunks.
    """
    _scheme(encoding, label_on)
    chunks = _repair(labels)
    if strict and (index := first_fault(labels, chunks, encoding, label_on)) is not None:
        raise IndicHmmError(
            f"The chunk label {labels[index]!r} of token {index + 1} is ill-formed in {encoding}. "
            "Correct it, or leave out strict to have it repaired."
        )
    return chunks


def is_bio(labels: Sequence[str | None]) -> bool:
    """Say whether `labels` are well-formed BIO, with a hyphen before any phrase label."""
    return name_chunks(labels) is not None


def _repair(labels: Sequence[str | None]) -> list[Chunk]:
    if is_bio(labels):
        return [tuple.__new__(Chunk, span) for span in spans_of(list(labels))]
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
    """Give the index of the first of `labels` that is ill-formed, or None if there is none.

    A label is ill-formed if it is not what `encode` writes for `chunks`, with this `encoding` and
    `label_on`.
    """
    expected = encode(chunks, len(labels), encoding, label_on=label_on)
    if expected == labels:
        return None
    pairs = enumerate(zip(labels, expected, strict=True))
    return next((i for i, (got, right) in pairs if split_label(got) != split_label(right)), None)


def convert(
    labels: Sequence[str | None], source: str, target: str, strict: bool = False
) -> list[str]:
    """Convert a sentence's chunk `labels` from the encoding `source` to the encoding `target`.

    Ill-formed labels are repaired, or with `strict` refused.
    """
    return encode(decode(labels, source, strict), len(labels), target)


def respelt(labels: Sequence[str | None], encoding: str = "bio") -> list[str | None]:
    """Repair a sentence's chunk `labels`, and give them in `encoding`. Missing labels stay so."""
    return [old and new for old, new in zip(labels, convert(labels, "bio", encoding), strict=True)]


def can_follow(
    before: str | None, after: str | None, encoding: str = "bio", *, label_on: str = "every"
) -> bool:
    """Say whether `encoding` allows the label `after` directly after the label `before`.

    None stands for the start or end of the sentence. `label_on` is as in `encode`. If it is "first"
    or "last", every chunk is assumed to have a phrase label.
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


def _places(scheme: Marking, mark: str, label: str, label_on: str) -> list[tuple[bool, bool]]:
    """List the positions that a token with this mark and label can have, as (is first, is last)."""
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
    """Turn BIO `labels` into each token's chunk name, as in the Indian treebanks: NP, NP2, VGF.

    A token outside any chunk gets None.
    """
    names = name_chunks(labels)
    return to_names(encode(decode(labels), len(labels))) if names is None else names


def from_names(names: Sequence[str | None]) -> list[str | None] | None:
    """Turn each token's chunk name in `names` into a BIO label. Give None if no token has one."""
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
