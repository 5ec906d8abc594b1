"""Recognising a tagset from the tags in use."""

from collections import Counter
from collections.abc import Iterable

from spacy_indic_hmm.corpus.tagsets.tables import TAGSETS, TO_UPOS
from spacy_indic_hmm.corpus.tagsets.upos import standard_name

_LEAST_SHARE = 0.75
_RESPELT_WEIGHT = 0.9
"""The weight of a tag that matches a tagset only after respelling.

NN counts fully for IIIT, whose own tag it is, and less for BIS, where it is short for N_NN.
"""
_BROWN_MARKERS = frozenset({"AT", "NP", "PPS", "PPSS", "PPO", "PP$", "BEZ", "BEDZ", "CS", "HVD"})
"""Tags that reveal the Brown tagset, which must not be taken for Penn.

Two thirds of Brown's tokens have a tag that Penn has too, but some of these tags differ in meaning.
"""
_MOST_BROWN_SHARE = 0.03


def _fit(tag: str, tagset: str) -> float:
    if tag in TO_UPOS[tagset]:
        return 1.0
    return _RESPELT_WEIGHT if standard_name(tag, tagset) else 0.0


def detect_tagset(tags: Iterable[str | None]) -> str | None:
    """Name the tagset that covers most tokens, or give None if none covers enough.

    `tags` has one tag per token, or is a Counter of tags. Missing tags are ignored.
    """
    counts = {tag: count for tag, count in Counter(tags).items() if tag and tag != "_"}
    total = sum(counts.values())
    if not total:
        return None
    shares = {
        tagset: sum(count * _fit(tag, tagset) for tag, count in counts.items()) / total
        for tagset in TAGSETS
    }
    best = max(shares, key=shares.__getitem__)
    brown = sum(count for tag, count in counts.items() if tag.upper() in _BROWN_MARKERS)
    if shares[best] < _LEAST_SHARE or brown > _MOST_BROWN_SHARE * total:
        return None
    return best
