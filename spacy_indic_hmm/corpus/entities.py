"""The labels of named entities: how corpora spell them, and how they differ from other labels.

A label such as B-PER has a mark (B) and an entity type (PER), which the code calls its kind.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain

from spacy_indic_hmm.corpus.chunks import MARKS, OUTSIDE, split_label
from spacy_indic_hmm.corpus.labels import Labels

_USUAL = (
    "PER(?:S|SON)?|LOC(?:ATION)?|ORG(?:ANI[SZ]ATION)?|MISC|GPE|DATE|TIME?|ED"
    "|NE(?:[ABDLMNOPU]|AR|T[EIOP])"
)
_USUAL_KIND = re.compile(_USUAL, re.IGNORECASE)
_USUAL_NAMES = {
    **dict.fromkeys(["PERS", "PERSON", "NEP"], "PER"),
    **dict.fromkeys(["LOCATION", "NEL"], "LOC"),
    **dict.fromkeys(["ORGANIZATION", "ORGANISATION", "NEO"], "ORG"),
}
_PHRASE = re.compile(
    r"(?:NULL_+)?(?:(?:WH)?(?:ADJ|ADV|CC|CONJ|FRAG|JJ|NEG|RB|UC|[ACDNPQV])P"
    r"|VG[A-Z]*|BLK|SBAR|PRT|INTJ|LST)?",
    re.IGNORECASE,
)
_OUTSIDE_SPELLINGS = frozenset({"o", "0", "oth", "other", "others"})
_MISMARKED = re.compile(
    rf"(?P<glued>[BI])?(?(glued)|-)(?P<usual>{_USUAL}|NE[A-Z]{{1,2}})"
    r"|(?P<before>[BIESLU]_|[bieslu][-_])(?P<kind>[A-Za-z]{2}.*)"
    r"|(?P<first>[A-Za-z]{2}.*)[-_](?P<after>[BI])"
)
_NEARLY_ALL = 0.9


@lru_cache(maxsize=4096)
def mended_entity(label: str) -> str:
    """Give the standard spelling of an entity `label`.

    b-nep, B_NEP, NEP-B, BNEP and -NEP become B-NEP, and Other becomes O. A type without a mark gets
    I-, so that a run of that type is one entity. A dash alone means no label, and becomes "".
    """
    if label.lower() in _OUTSIDE_SPELLINGS:
        return OUTSIDE
    if _is_marked(label) or label in ("", "_", "-"):
        return "" if label == "-" else label
    if not (match := _MISMARKED.fullmatch(label)):
        return f"I-{label}"
    mark = match["glued"] or match["before"] or match["after"] or "B"
    kind = match["usual"] or match["kind"] or match["first"]
    return f"{mark[0].upper()}-{kind.upper() if label.islower() else kind}"


def _is_marked(label: str) -> bool:
    return split_label(label)[0] in MARKS


def kind_of_spans(values: Sequence[str]) -> str | None:
    """Give "entity" or "chunk" if a column's `values` are labels of spans, or else None.

    The answer overrules the column's heading. Nearly all the values must be O, or have a mark such
    as B-, or be a usual entity type such as PERSON. They are chunks if most of the spans have a
    known phrase label or no label, and otherwise entities.
    """
    counts = Counter(values)
    outside = sum(n for value, n in counts.items() if value.lower() in _OUTSIDE_SPELLINGS)
    marked = {x: n for x, n in counts.items() if _is_marked(x) or _MISMARKED.fullmatch(x)}
    marked = {x: n for x, n in marked.items() if mended_entity(x) != OUTSIDE}
    # Alone, "Date" or "Location" is more likely a heading.
    may_be_bare = outside or (len(values) > 1 and all(map(str.isupper, counts)))
    bare = {x: n for x, n in counts.items() if may_be_bare and _USUAL_KIND.fullmatch(x)}
    spans = Counter[tuple[str, str]]()
    for value, count in (marked | bare).items():
        spans[split_label(mended_entity(value))] += count
    if outside + spans.total() < _NEARLY_ALL * len(values):
        return None
    # E, S and U alone are also the initials of languages and tags.
    if not any(kind or mark in ("B", "I", "STRT", "STRT_STP") for mark, kind in spans):
        return None
    phrases = sum(count for (_, kind), count in spans.items() if _PHRASE.fullmatch(kind))
    return "chunk" if 2 * phrases > spans.total() else "entity"


def is_usual_kind(name: str) -> bool:
    """Say whether `name`, in any case, is a common entity type, such as PERSON, LOC or NEP."""
    return _USUAL_KIND.fullmatch(name) is not None


def usual_name(kind: str) -> str:
    """Give the standard name of the entity type `kind`: PER for Per, PERSON and NEP."""
    return _USUAL_NAMES.get(kind.upper(), kind.upper())


def renamed(labels: Labels, names: Mapping[str, str]) -> Labels:
    """Rename the entity types in the BIO `labels`.

    `names` maps old types to new ones. The new type O removes an entity.
    """

    def new(label: str | None) -> str | None:
        name = names.get(label[2:]) if label else None
        return label if not (label and name) else OUTSIDE if name == OUTSIDE else label[:2] + name

    return list(map(new, labels))


def equal_kinds(rows: Iterable[Sequence[str | None]], known: Iterable[str]) -> dict[str, str]:
    """Map the entity types in `rows` to their synonyms among the types `known`, as PERSON to PER.

    `rows` has each sentence's BIO labels. A type that is in both collections is not mapped, and no
    type is mapped to it.
    """
    own, others = kinds_in(rows), set(known)
    by_usual_name = {usual_name(kind): kind for kind in sorted(others - own)}
    equals = ((kind, by_usual_name.get(usual_name(kind))) for kind in sorted(own - others))
    return {kind: equal for kind, equal in equals if equal}


def kinds_in(rows: Iterable[Sequence[str | None]]) -> set[str]:
    """Give the entity types that occur in `rows`, which has each sentence's BIO labels."""
    return {label[2:] for label in set(chain.from_iterable(rows)) if label and label[2:]}
