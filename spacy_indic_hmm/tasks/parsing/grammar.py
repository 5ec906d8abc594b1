"""The rules of Universal Dependencies that tie a relation to its words, as UD's validator has them."""

from collections.abc import Sequence

from spacy_indic_hmm.corpus.tagsets import UPOS
from spacy_indic_hmm.estimators.parsing.transitions import ANY_WORD, BEFORE_HEAD, Grammar

ROOT, UNSPECIFIED, PUNCTUATION, NOMINAL_MODIFIER = "root", "dep", "punct", "nmod"
UNIVERSAL = frozenset(
    """acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse
    dislocated expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis
    punct reparandum root vocative xcomp""".split()  # noqa: SIM905
)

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


def grammar_of(relations: Sequence[str], *, is_universal: bool) -> Grammar:
    """Give the grammar of `relations`. Unless they are UD's, any word may have any of them."""
    mains = list(map(main_relation, relations))
    gifts, places = list(map(_gifts, mains)), range(len(mains))
    if not is_universal:
        return Grammar([0] * len(mains), gifts, places, leaf=0, nominal=0, clausal=0, argument=0)
    return Grammar(
        [_BARS.get(main, 0) | _tags("PUNCT") * (main != PUNCTUATION) for main in mains],
        gifts,
        [mains.index(NOMINAL_MODIFIER) if mains[x] == "obl" else x for x in places],
        leaf=_tags("PUNCT"),
        nominal=_tags("NOUN PROPN PRON"),
        clausal=_SUBJECT | _COPULA,
        argument=_ARGUMENT,
    )


def _gifts(relation: str) -> int:
    given = (fact for fact, names in _GIVEN_BY.items() if relation in names.split())
    others = (fact for fact, names in _GIVEN_BY_ALL_BUT.items() if relation not in names.split())
    return sum(given) + sum(others)
