"""The labels of named entities: how corpora misspell them, and how they differ from chunks'."""

import re
from collections.abc import Sequence

from spacy_indic_hmm.corpus.chunks import OUTSIDE, split_label

_USUAL = "PER(?:SON)?|LOC(?:ATION)?|ORG(?:ANI[SZ]ATION)?|MISC|GPE|DATE|TIME?|NE[A-Z]{1,2}|ED"
_ENTITY = re.compile(_USUAL, re.IGNORECASE)
_PHRASE = re.compile(r"(?:NULL_+)?(?:[A-Z]{1,4}P|VG[A-Z]*|BLK|SBAR|PRT|INTJ|LST)?", re.IGNORECASE)
_MISMARKED = re.compile(rf"(?:([BI])_?|-)({_USUAL})")
_MOSTLY_OUTSIDE = 0.5


def mended_entity(label: str) -> str:
    """MahaNER writes BNEP for B-NEP, and IL-NER -NEP. A dash alone says nothing."""
    if match := _MISMARKED.fullmatch(label):
        return f"{match[1] or 'B'}-{match[2]}"
    return "" if label == "-" else label


def are_entities(labels: Sequence[str]) -> bool:
    """Tell entities from chunks by their names or, failing that, by how few words they cover."""
    names = [name for _, name in map(split_label, labels) if name]
    entities = [name for name in names if _ENTITY.fullmatch(name)]
    phrases = [name for name in names if _PHRASE.fullmatch(name) and not _ENTITY.fullmatch(name)]
    if entities or 2 * len(phrases) > len(names):
        return len(entities) > len(phrases)
    is_bare = not names and set(labels) != {OUTSIDE}
    return not is_bare and labels.count(OUTSIDE) > _MOSTLY_OUTSIDE * len(labels)
