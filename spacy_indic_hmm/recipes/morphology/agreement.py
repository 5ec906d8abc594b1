"""Narrow a choice of morphological features by the syntax of Hindi and its neighbours.

A word is oblique before a postposition, and a noun and its modifiers agree.
"""

from functools import cache
from itertools import takewhile
from random import Random

from spacy_indic_hmm.corpus import features
from spacy_indic_hmm.corpus.features import NO_FEATURES
from spacy_indic_hmm.estimators.dataset import Gold
from spacy_indic_hmm.recipes.tokens import Token, choices, one_of

_MODIFIERS = ("ADJ", "ADP", "DET", "PRON")
_VERBS, _THIRD = ("VERB", "AUX"), "Person=3"
_LINKS = ("CCONJ", "PART", "PUNCT")
"""The UD tags of words that may stand between a noun and its postposition."""


def narrow(example: list[Token], _: Random) -> list[Token]:
    """Keep, of each word's choice of morphological features, those that suit it in `example`."""
    tokens = list(map(_before, example, [*(token.upos for token in example[1:]), "PUNCT"]))
    for place, token in enumerate(tokens):
        if token.upos in _MODIFIERS and (head := _head(tokens, place)):
            own, other = _agreeing(token.feats, tokens[head].feats, token.upos == "PRON")
            tokens[place] = token._replace(feats=own)
            tokens[head] = tokens[head]._replace(feats=other)
    return tokens


def _head(tokens: list[Token], place: int) -> int | None:
    """Give the index of the noun that a word modifies: the last of the nouns that follow it."""
    tags = [token.upos for token in tokens[place + 1 :]]
    start = len(list(takewhile(("ADJ", "DET", "NUM").__contains__, tags)))
    nouns = len(list(takewhile(("NOUN", "PROPN").__contains__, tags[start:])))
    return place + start + nouns if nouns else None


@cache
def _agreeing(modifier: Gold, noun: Gold, is_pronoun: bool) -> tuple[Gold, Gold]:
    """Narrow the features of a modifier and its noun to those that agree, if any do.

    Of pronouns, only the possessive ones modify, and only they have a gender.
    """
    own = [x for x in choices(modifier) if "Gender" in x or ("Case" in x and not is_pronoun)]
    pairs = [(a, b) for a in own for b in choices(noun) if _agree(a, b)]
    return (one_of(a for a, _ in pairs), one_of(b for _, b in pairs)) if pairs else (modifier, noun)


def _agree(modifier: str, noun: str) -> bool:
    own, other = features.parse(modifier), features.parse(noun)
    return all(own[x] == other[x] for x in ("Case", "Gender", "Number") if x in own and x in other)


def _before(token: Token, upos: Gold) -> Token:
    """Narrow the features of `token`, given the `upos` of the next word."""
    if token.upos == upos == "PROPN":  # Only the last word of a name shows its case.
        return token._replace(feats=without(token.feats, "Case"))
    if not isinstance(token.feats, frozenset):
        return token
    if token.upos == "ADP" and NO_FEATURES in token.feats:  # के is not genitive in के लिए.
        if upos == "ADP":
            return token._replace(lemma=token.lemma and token.word, feats=NO_FEATURES)
        return token._replace(feats=one_of(token.feats - {NO_FEATURES}))
    return token._replace(feats=_with_case(token.feats, token.upos, upos))


@cache
def without(possible: Gold, unwanted: str) -> Gold:
    """Take from each of the `possible` features the `unwanted` ones, such as "Person Mood=Ind"."""
    bundles, barred = map(features.parse, choices(possible)), set(unwanted.split())
    kept = ({k: v for k, v in x.items() if barred.isdisjoint([k, f"{k}={v}"])} for x in bundles)
    return one_of(map(features.spell, kept)) if barred else possible


@cache
def _with_case(possible: frozenset[str], upos: Gold, after: Gold) -> Gold:
    is_personal = upos == "PRON" and not any("Gender" in x for x in possible)
    is_head = is_personal or upos in ("NOUN", "PROPN")
    cases: tuple[str | None, ...]
    if after == "ADP":
        cases = ("Acc",)
    elif upos == "ADJ":
        cases = ("Nom", "Acc") if after in ("NOUN", "PROPN", "ADJ") else (None,)
    elif after in ("VERB", "AUX", "SCONJ") or (is_head and after not in _LINKS):
        cases = ("Nom", None)
    else:
        return possible
    return one_of(x for x in possible if features.parse(x).get("Case") in cases) or possible


def with_subjects(example: list[Token], _: Random) -> list[Token]:
    """Narrow the verbs of `example` by their subject, and a noun of either number by its verb.

    Without a pronoun of the first or second person, a verb is in the third if it can be.
    """
    tokens, subject = list(example), _THIRD
    for place, token in enumerate(example):
        following = example[place + 1 :]
        if token.upos == "PRON" and not (following and following[0].upos == "ADP"):
            subject = _as_subject(token.feats) or subject
        elif token.upos in _VERBS:
            feats = _preferring(token.feats, subject)
            if isinstance(without(feats, "Number"), str):  # The form is the same in both numbers.
                feats = _preferring(feats, _number_of(token, following))
            tokens[place] = token._replace(feats=feats)
        elif token.upos in ("NOUN", "PROPN"):
            number = _number_of(example[place - 1] if place else token, following)
            tokens[place] = token._replace(feats=_preferring(token.feats, number))
        elif token.upos == "SCONJ":
            subject = _THIRD
    return tokens


def finite_last(example: list[Token], _: Random) -> list[Token]:
    """Narrow the verbs of `example` by their place, as in Tamil, whose one finite verb comes last.

    Before a noun, the same form is a participle: ஓடும் is both "will run" and "running".
    """
    tokens, forms = [], {"PUNCT": "VerbForm=Fin", "NOUN": "VerbForm=Part"}
    for token, after in zip(example, [*(x.upos for x in example[1:]), "PUNCT"], strict=True):
        form = forms.get(str(after)) if token.upos in _VERBS else None
        tokens.append(token._replace(feats=_preferring(token.feats, form)) if form else token)
    return tokens


@cache
def _as_subject(feats: Gold) -> str | None:
    own = (x for x in choices(feats) if "Case=Nom" in x and "Gender" not in x)
    return next((features.only(x, ["Number", "Person"]) for x in own if "Person=3" not in x), None)


def _number_of(before: Token, following: list[Token]) -> str:
    """A word is taken for a singular, unless a number or a plural verb may show otherwise."""
    verbs = [choices(token.feats) for token in following if token.upos in _VERBS][:2]
    is_plural = any(some and all("Number=Plur" in x for x in some) for some in verbs)
    return NO_FEATURES if is_plural or before.upos in ("NUM", "DET") else "Number=Sing"


@cache
def _preferring(possible: Gold, wanted: str) -> Gold:
    """Drop the `possible` features that contradict a `wanted` feature, unless all of them do."""
    kept = choices(possible)
    for name, value in reversed(features.parse(wanted).items()):
        kept = {x for x in kept if features.parse(x).get(name, value) == value} or kept
    return one_of(kept)
