"""Mapping between any two tagsets.

The Indian tagsets form a chain, old IIIT - IIIT - BIS - ICON, and tags move along it link by
link. This keeps distinctions that UD lacks. The other tagsets are reached through UD's tags.
"""

from collections.abc import Sequence
from itertools import pairwise

from spacy_indic_hmm.corpus.labels import Labels
from spacy_indic_hmm.corpus.tagsets import words as w
from spacy_indic_hmm.corpus.tagsets.context import sentence_upos
from spacy_indic_hmm.corpus.tagsets.links import LINKS
from spacy_indic_hmm.corpus.tagsets.upos import check_tagset, standard_name
from spacy_indic_hmm.errors import IndicHmmError

_CHAIN = ["iiit-old", "iiit", "bis", "icon"]
_IIIT_NOMINALS = frozenset({"NN", "NNC", "JJ", "QC", "QO"})


def _route(source: str, target: str) -> list[str]:
    if source == target:
        return [source]
    if source in _CHAIN and target in _CHAIN:
        start, end = _CHAIN.index(source), _CHAIN.index(target)
        step = 1 if start < end else -1
        return [_CHAIN[place] for place in range(start, end + step, step)]
    onward = _route("bis", target) if target in _CHAIN else [target]
    return list(dict.fromkeys([source, "upos", *onward]))


def _follow(words: Sequence[str], tags: Labels, source: str, target: str) -> Labels:
    if target == "upos":
        return sentence_upos(words, tags, source)
    link = LINKS[source, target]
    mapped = [
        link[tag].choose(word) if tag in link else tag
        for word, tag in zip(words, tags, strict=True)
    ]
    if source == "iiit-old":
        _mark_demonstratives(words, mapped)
    return mapped


def _mark_demonstratives(words: Sequence[str], tags: Labels) -> None:
    """Retag a demonstrative before a nominal as DEM. Old IIIT has no DEM, and tags it PRP."""
    for place, (tag, following) in enumerate(pairwise(tags)):
        if tag == "PRP" and following in _IIIT_NOMINALS and words[place] in w.DEMONSTRATIVES:
            tags[place] = "DEM"


def map_tags(words: Sequence[str], tags: Sequence[str | None], source: str, target: str) -> Labels:
    """Map one sentence's `tags` from the tagset `source` to the tagset `target`.

    Both tagsets are names in `TAGSETS`. `words` has one word per tag, and decides where a tag has
    several equivalents. A missing tag, or one that `source` lacks, becomes None.
    """
    check_tagset(source)
    check_tagset(target)
    if len(words) != len(tags):
        raise IndicHmmError(f"Got {len(words)} words and {len(tags)} tags. Give one tag a word.")
    mapped = [standard_name(tag or "", source) for tag in tags]
    if source == "upos":
        mapped = _follow(words, mapped, source, "upos")
    for start, end in pairwise(_route(source, target)):
        mapped = _follow(words, mapped, start, end)
    return mapped
