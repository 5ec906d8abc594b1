"""Mapping a tag to Universal Dependencies v2, allowing for the misspellings in real corpora."""

import re
from functools import lru_cache

from spacy_indic_hmm.corpus.tagsets.tables import TAGSETS, TO_UPOS
from spacy_indic_hmm.errors import IndicHmmError

_BIS_BY_LAST_PART = {
    # Reversed, so that a shared last part such as VF maps to the main verb, not the auxiliary.
    tag.rpartition("_")[2]: tag
    for tag in reversed(TO_UPOS["bis"])
} | {"PP": "PSP", "RP": "RP_RPD", "ING": "RP_INJ", "N": "N_NN", "V": "V_VM", "PR": "PR_PRP"}
_STRAY_UPOS = {"PRT": "PART", ".": "PUNCT", "PUNC": "PUNCT", "PROP": "PROPN", "INTERJ": "INTJ"}


def check_tagset(name: str) -> None:
    """Raise an error unless `name` is one of `TAGSETS`."""
    if name not in TO_UPOS:
        raise IndicHmmError(f"Unknown tagset {name!r}. Choose from: {', '.join(TAGSETS)}.")


def _tidy(tag: str) -> str:
    """Normalise the case and punctuation of a mistyped tag, such as "n__nn", "N-NN" or "JJ:?"."""
    return "_".join(re.findall("[A-Z0-9]+", tag.upper())) or tag.strip()


def clean_bis(tag: str) -> str:
    """Give the full BIS name of a misspelt or shortened `tag`. Other tags come back unchanged."""
    tidy = _tidy(tag)
    if tidy in TO_UPOS["bis"]:
        return tidy
    return _BIS_BY_LAST_PART.get(tidy.rpartition("_")[2], tag)


@lru_cache(maxsize=4096)
def standard_name(tag: str, tagset: str) -> str | None:
    """Give the standard spelling of `tag` in `tagset`, or None if the tagset has no such tag."""
    check_tagset(tagset)
    tidy = _tidy(tag)
    spellings = [tag, tag.upper(), tidy]
    if tagset in ("bis", "icon"):
        spellings.append(clean_bis(tag))
    elif tagset == "iiit" and tidy in TO_UPOS["bis"]:
        spellings.append(tidy.rpartition("_")[2])  # The Hindi treebank has a few BIS tags.
    elif tagset == "upos":
        spellings.append(_STRAY_UPOS.get(tidy, tidy))
    return next((spelling for spelling in spellings if spelling in TO_UPOS[tagset]), None)


def to_upos(word: str, tag: str | None, tagset: str) -> str | None:
    """Give the UD v2 tag of `word`, which has `tag` in `tagset`, or None if that tag is unknown.

    The word decides where the tag covers several UD tags. Its neighbours are not considered.
    """
    name = standard_name(tag or "", tagset)
    return TO_UPOS[tagset][name].choose(word) if name else None


def possible_upos(tag: str | None, tagset: str) -> frozenset[str]:
    """Give every UD v2 tag that `tag` of `tagset` can stand for: none if the tag is unknown."""
    name = standard_name(tag or "", tagset)
    return TO_UPOS[tagset][name].labels() if name else frozenset()


def clean_upos(label: str | None) -> str | None:
    """Give the UD v2 tag for `label`, which may be a UD v1 tag or misspelt, or else None.

    Where the word is at hand, `to_upos(word, label, "upos")` is more exact.
    """
    return to_upos("", label, "upos")
