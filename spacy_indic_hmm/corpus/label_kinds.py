"""Tell tags, languages and chunk labels from words, to recognise a file by its content."""

import re
from collections.abc import Callable, Sequence

from spacy_indic_hmm.corpus.chunks import MARKS, OUTSIDE, split_label


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_UPOS = _words(
    "ADJ ADP ADV AUX CCONJ CONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X"
)
_COMMON_TAGS = _UPOS | _words(
    """
    NN NNC NNP NNPC NST NSTC NLOC PRP PRPC DEM VM VMC VAUX VFM VNN VJJ VRB NVB JVB JJ JJC RB PSP
    PREP RP CC WQ QW QF QC QCC QO QFNUM CL INTF INJ NEG UT RDP ECH UNK PUNC XC PRT
    CD DT EX FW IN JJR JJS MD NNS NNPS PDT POS PRP$ RBR RBS TO UH VB VBD VBG VBN VBP VBZ WDT WP WRB
    AT NP BEZ BEDZ PPS PPSS CS PART_NEG PRON_WH
    """
)
BIS_CATEGORIES = _words("N PR DM V CC RP QT RD RB G")
"""The first part of a tag such as N_NN, with the G of ICON's coarse tags."""
_LANGUAGES = _words(
    """
    en hi bn te ta mr gu kn ml pa ur or as ne sa eng hin ben tel tam mar guj kan mal pan urd
    english hindi bengali bangla telugu tamil marathi gujarati kannada malayalam punjabi urdu
    univ acro undef mixed mix rest oth other lang1 lang2 ambiguous amb name
    """
)
_LANGUAGE_INITIALS = _words("E T H B N R M U O")
_CAPITALS = re.compile(r"[A-Z][A-Z0-9_$:+*?.=|-]{0,29}|[!-/:-@\[-`{-~]{1,2}|-[A-Z]{3,4}-")
_ANY_CASE = re.compile(r"(?![0-9])[!-~]{1,30}")


def share(test: Callable[[str], object], values: Sequence[str]) -> float:
    """Give the part of `values` that passes `test`."""
    return sum(1 for value in values if test(value)) / len(values) if values else 0.0


def is_upos(value: str) -> bool:
    return value in _UPOS


def is_known_tag(value: str) -> bool:
    category, _, rest = value.partition("_")
    return value in _COMMON_TAGS or (category in BIS_CATEGORIES and rest.isupper())


def is_language(value: str) -> bool:
    return value.partition("+")[0].lower() in _LANGUAGES


def is_chunk_label(value: str) -> bool:
    return split_label(value)[0] in MARKS


def is_capital_label(value: str) -> bool:
    """Say whether `value` is spelt as most tags are: in capitals, or as punctuation."""
    return _CAPITALS.fullmatch(value) is not None


def may_be_label(value: str) -> bool:
    return _ANY_CASE.fullmatch(value) is not None


def repeats(values: Sequence[str]) -> bool:
    """Say whether there are enough `values`, and few enough different ones, for a closed set."""
    return len(values) >= 20 and 2 <= len(set(values)) <= len(values) * 0.4


def kind_of(values: Sequence[str]) -> str | None:
    """Give "chunk", "lang", "upos" or "tag" if most of `values` are well-known labels of it."""
    marks = {split_label(value)[0] for value in values} - {OUTSIDE}
    if share(is_chunk_label, values) >= 0.9 and (
        marks & {"B", "I", "STRT", "STRT_STP"} or any("-" in value for value in values)
    ):
        return "chunk"
    initials = "E" in values and share(_LANGUAGE_INITIALS.__contains__, values) >= 0.9
    if initials or share(is_language, values) >= 0.7:
        return "lang"
    if share(is_upos, values) >= 0.85:
        return "upos"
    lettered = [value for value in values if value[0].isalnum()]
    if share(is_known_tag, lettered) >= 0.6 and share(may_be_label, values) >= 0.9:
        return "tag"
    return None
