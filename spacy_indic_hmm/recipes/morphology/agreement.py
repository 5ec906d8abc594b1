"""Narrow a choice of morphological features by the syntax of Hindi and Urdu.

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
    if not isinstance(token.feats, frozenset):
        return token
    if token.upos == "ADP" and NO_FEATURES in token.feats:  # के is not genitive in के लिए.
        if upos == "ADP":
            return token._replace(lemma=token.lemma and token.word, feats=NO_FEATURES)
        return token._replace(feats=one_of(token.feats - {NO_FEATURES}))
    return token._replace(feats=_with_case(token.feats, token.upos, upos))


@cache
def _with_case(possible: frozenset[str], upos: Gold, after: Gold) -> Gold:
    cases: tuple[str | None, ...]
    if after == "ADP":
        cases = ("Acc",)
    elif upos == "ADJ":
        cases = ("Nom", "Acc") if after in ("NOUN", "PROPN", "ADJ") else (None,)
    elif after in ("VERB", "AUX", "SCONJ") or (upos in ("NOUN", "PROPN") and after not in _LINKS):
        cases = ("Nom", None)
    else:
        return possible
    return one_of(x for x in possible if features.parse(x).get("Case") in cases) or possible
