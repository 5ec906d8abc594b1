"""Tell labels (tags, languages, chunks, entities) from words, to recognise a file's format."""

import re
from collections.abc import Callable, Sequence

from spacy_indic_hmm.corpus.chunks import OUTSIDE, split_label
from spacy_indic_hmm.corpus.entities import kind_of_spans, mended_entity
from spacy_indic_hmm.corpus.tagsets.tables import TO_UPOS

_TAGS = frozenset(tag for table in TO_UPOS.values() for tag in table)
_NOUNS_AND_VERBS = frozenset(
    tag
    for table in TO_UPOS.values()
    for tag, choice in table.items()
    if choice.usual in ("NOUN", "PROPN", "VERB")
)
BIS_CATEGORIES = frozenset(tag.partition("_")[0] for tag in TO_UPOS["icon"] if "_" in tag) | {"CC"}
"""The first parts of BIS tags, such as the N of N_NN, and the G of ICON's coarse tags."""
_ENGLISH = frozenset({"en", "eng", "english"})
_LANGUAGES = _ENGLISH | frozenset(
    """
    hi bn te ta mr gu kn ml pa ur or as ne sa hin ben tel tam mar guj kan mal pan urd
    hindi bengali bangla telugu tamil marathi gujarati kannada malayalam punjabi urdu
    univ acro undef und mixed mix rest oth other lang1 lang2 ambiguous amb name
    """.split()  # noqa: SIM905
)
_LANGUAGE_INITIALS = frozenset("ETHBNRMUO")
_CAPITALS = re.compile(r"[A-Z][A-Z0-9_$:+*?.=|-]{0,29}|[!-/:-@\[-`{-~]{1,2}|-[A-Z]{3,4}-")
_ANY_CASE = re.compile(r"(?![0-9])[!-~]{1,30}")
_NEARLY_ALL = 0.9


def share(test: Callable[[str], object], values: Sequence[str]) -> float:
    """Give the fraction of `values` for which `test` is true, or 0 if there are no values."""
    return sum(1 for value in values if test(value)) / len(values) if values else 0.0


def is_upos(value: str) -> bool:
    """Say whether `value`, in any case, is a tag of the "upos" tagset."""
    return value.upper() in TO_UPOS["upos"]


def is_known_tag(value: str) -> bool:
    """Say whether `value` is a tag of a known tagset, or has the form of a BIS tag, as N_XY has."""
    category, _, rest = value.partition("_")
    return value in _TAGS or (category in BIS_CATEGORIES and rest.isupper())


def is_capital_label(value: str) -> bool:
    """Say whether `value` is spelt as most tags are: in capitals, or as punctuation."""
    return _CAPITALS.fullmatch(value) is not None


def may_be_label(value: str) -> bool:
    """Say whether `value` could be a label: 1 to 30 visible ASCII characters, no digit first."""
    return _ANY_CASE.fullmatch(value) is not None


def repeats(values: Sequence[str]) -> bool:
    """Say whether `values` are many enough, and repeat often enough, to be from a closed set."""
    return len(values) >= 20 and 2 <= len(set(values)) <= len(values) * 0.4


def kind_of(values: Sequence[str], least: float = 0.6) -> str | None:
    """Say what a column's `values` are: "chunk", "entity", "lang", "upos", "tag" or None.

    `least` is the fraction of the values that must be known for the answer "lang" or "tag". The
    other answers have fixed thresholds. No value may be empty.
    """
    if spans := kind_of_spans(values):
        return spans
    initials = "E" in values and share(_LANGUAGE_INITIALS.__contains__, values) >= _NEARLY_ALL
    if initials or share(lambda v: v.partition("+")[0].lower() in _LANGUAGES, values) >= least:
        return "lang"
    if share(is_upos, values) >= _NEARLY_ALL:
        return "upos"
    lettered = [value.upper() for value in values if value[0].isalnum()]
    is_tags = share(is_known_tag, lettered) >= least and share(may_be_label, values) >= _NEARLY_ALL
    # A column that is mostly O has the user's own entity types, without B- or I-. No part-of-speech
    # tagset gives most words a tag named O.
    is_mostly_outside = len(set(values)) > 1 and 2 * values.count(OUTSIDE) > len(values)
    return "entity" if is_mostly_outside else "tag" if is_tags else None


def are_entities(values: Sequence[str]) -> bool:
    """Say whether a column's `values` are entity labels. A column of O alone counts too."""
    return bool(values) and (set(values) == {OUTSIDE} or kind_of(values) == "entity")


def are_known(values: Sequence[str]) -> bool:
    """Say whether nearly all of `values` are known labels of one kind, and all are ASCII."""
    is_known = kind_of(values, _NEARLY_ALL) is not None or set(values) == {OUTSIDE}
    return is_known and all(map(str.isascii, values))


def are_telling(values: Sequence[str]) -> bool:
    """Say whether a column's `values` are evidence of a corpus, rather than chance words.

    Plain text can look labelled, as in "say hi" or "log IN". But real tags include a noun or a
    verb, and the language labels of code-mixed text include English.
    """
    kind, different = kind_of(values), {value.upper() for value in values}
    if kind in ("chunk", "entity"):
        in_chunks = share(OUTSIDE.__ne__, values) >= _NEARLY_ALL and "I" in different
        spans = map(mended_entity, values) if kind == "entity" else values
        return in_chunks or any(split_label(value)[1][:1].isupper() for value in spans)
    if kind == "lang":
        return len(different) > 1 and any(value.lower() in _ENGLISH for value in different)
    is_content = (v in _NOUNS_AND_VERBS or v.startswith(("N_", "V_")) for v in different)
    return kind is not None and len(different) > 1 and any(is_content)
