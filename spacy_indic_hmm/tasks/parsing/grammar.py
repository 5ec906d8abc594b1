"""The rules that tie a relation to its words, as UD's validator has them."""

from collections.abc import Collection, Sequence

import numpy as np

from spacy_indic_hmm.corpus.tagsets import UPOS
from spacy_indic_hmm.estimators.parsing.learning import Treebank
from spacy_indic_hmm.estimators.parsing.transitions import ANY_WORD, BEFORE_HEAD, ArcRules

ROOT, UNSPECIFIED, PUNCTUATION, NOMINAL_MODIFIER = "root", "dep", "punct", "nmod"
UNIVERSAL = frozenset(
    """acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse
    dislocated expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis
    punct reparandum root vocative xcomp""".split()  # noqa: SIM905
)

_HABIT = 0.1

# A word's facts say which kinds of dependents it has, and then which UD tag.
_SUBJECT, _OBJECT, _MARKER, _COPULA, _ARGUMENT, _FIXED = (1 << bit for bit in range(6))
_UNFIT_FOR_DETERMINER, _UNFIT_FOR_MARKER, _UNFIT_FOR_AUXILIARY, _UNFIT_FOR_ANY = (
    1 << bit for bit in range(6, 10)
)
_OF_UPOS = {upos: 1 << bit for bit, upos in enumerate(UPOS, 10)}


def _tags(names: str) -> int:
    return sum(_OF_UPOS[name] for name in names.split())


def _all_but(names: str) -> int:
    return sum(_OF_UPOS.values()) - _tags(names)


def _of_head(facts: int) -> int:
    return facts << 32


_GIVEN_BY = {
    _SUBJECT: "nsubj csubj",
    _OBJECT: "obj",
    _MARKER: "case mark",
    _COPULA: "cop",
    _ARGUMENT: "nsubj obj iobj obl vocative dislocated expl nmod",
    _FIXED: "fixed",
}
_GIVEN_BY_ALL_BUT = {
    _UNFIT_FOR_ANY: "conj punct",
    _UNFIT_FOR_AUXILIARY: "conj punct fixed",
    _UNFIT_FOR_MARKER: "conj punct fixed cc advmod obl",
    _UNFIT_FOR_DETERMINER: "conj punct fixed cc advmod obl det case flat compound discourse",
}
_BARS = {
    "advmod": _all_but("ADV ADJ CCONJ DET PART SYM"),
    "appos": BEFORE_HEAD,
    "aux": _all_but("AUX") | _UNFIT_FOR_AUXILIARY,
    "case": _tags("PROPN ADJ PRON DET NUM AUX") | _UNFIT_FOR_MARKER,
    "cc": _tags("NOUN PROPN ADJ PRON DET NUM VERB AUX INTJ") | _UNFIT_FOR_AUXILIARY,
    "clf": _UNFIT_FOR_MARKER,
    "conj": BEFORE_HEAD,
    "cop": _all_but("AUX PRON DET SYM") | _UNFIT_FOR_AUXILIARY,
    "csubj": _of_head(_SUBJECT),
    "det": _all_but("DET PRON") | _UNFIT_FOR_DETERMINER,
    "expl": _all_but("PRON DET PART"),
    "fixed": BEFORE_HEAD | _tags("PROPN") | _of_head(_tags("PROPN")) | _UNFIT_FOR_ANY,
    "flat": BEFORE_HEAD,
    "mark": _tags("NOUN PROPN ADJ PRON DET NUM AUX INTJ") | _UNFIT_FOR_MARKER,
    "nsubj": _of_head(_SUBJECT),
    "nummod": _all_but("NUM NOUN SYM"),
    "obj": _of_head(_OBJECT),
    "punct": _all_but("PUNCT"),
    # These two have conditions that a parser cannot check, such as a feature or a missing word.
    "goeswith": ANY_WORD,
    "orphan": ANY_WORD,
}


def main_relation(relation: str) -> str:
    """Give `relation` without its subtype: "obl" for "obl:tmod"."""
    return relation.partition(":")[0]


def facts_of(upos: str | None) -> int:
    """Give the facts of a word with the UD tag `upos`, before it has any dependents."""
    return _OF_UPOS.get(upos or "", 0)


def grammar_of(
    relations: Sequence[str], unruled: Collection[str], *, is_universal: bool
) -> ArcRules:
    """Give the grammar of `relations`, without the rules for the `unruled` ones.

    Unless the relations are UD's, any word may have any of them.
    """
    mains = list(map(main_relation, relations))
    gifts, places = list(map(_gifts, mains)), range(len(mains))
    if not is_universal:
        return ArcRules([0] * len(mains), gifts, places, leaf=0, nominal=0, clausal=0, argument=0)
    bars = (0 if x in unruled else _BARS.get(main_relation(x), 0) for x in relations)
    return ArcRules(
        [x | _tags("PUNCT") * (main != PUNCTUATION) for x, main in zip(bars, mains, strict=True)],
        gifts,
        [mains.index(NOMINAL_MODIFIER) if mains[x] == "obl" else x for x in places],
        leaf=_tags("PUNCT"),
        nominal=_tags("NOUN PROPN PRON"),
        clausal=_SUBJECT | _COPULA,
        argument=_ARGUMENT,
    )


def often_broken(relations: Sequence[str], treebank: Treebank) -> list[str]:
    """Name the `relations` whose rules `treebank` breaks as a habit, as older treebanks do."""
    mains, lengths = list(map(main_relation, relations)), np.diff(treebank.starts)
    gifts = np.array(list(map(_gifts, mains)), np.uint32)
    bars = np.array(
        [_BARS.get(main, 0) & (_of_head(1) - 1) & ~ANY_WORD for main in mains], np.uint32
    )
    is_arc = (treebank.heads >= 0) & (treebank.heads < np.repeat(lengths, lengths))
    words = np.flatnonzero(is_arc & (treebank.relations >= 0))
    heads = (treebank.heads + np.repeat(treebank.starts[:-1], lengths))[words]
    facts, own = treebank.facts.copy(), treebank.relations[words]
    np.bitwise_or.at(facts, heads, gifts[own])
    is_broken = (facts[words] | BEFORE_HEAD * (heads > words)) & bars[own] != 0
    broken, total = (np.bincount(x, minlength=len(mains)) for x in (own[is_broken], own))
    habits = np.flatnonzero(broken > _HABIT * total).tolist()
    return [relations[x] for x in habits if mains[x] != PUNCTUATION]


def _gifts(relation: str) -> int:
    given = (fact for fact, names in _GIVEN_BY.items() if relation in names.split())
    others = (fact for fact, names in _GIVEN_BY_ALL_BUT.items() if relation not in names.split())
    return sum(given) + sum(others)
