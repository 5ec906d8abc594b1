"""Chunks for chat, which no treebank has, from its tags and word languages."""

from random import Random

from spacy_indic_hmm.recipes.tokens import Token
from spacy_indic_hmm.text.languages import ENGLISH

_NOUNS = ("NOUN", "PROPN")
_MODIFIERS = ("DET", "NUM", "ADJ")
_VERBS = ("VERB", "AUX")
_PHRASES = {
    **dict.fromkeys([*_NOUNS, "PRON", "DET", "NUM", "ADP"], "NP"),
    **dict.fromkeys(_VERBS, "VG"),
    **{"ADJ": "JJP", "ADV": "RBP", "CCONJ": "CCP", "SCONJ": "CCP"},
}


def chunks_from_tags(example: list[Token], _: Random) -> list[Token]:
    """Chunk `example`, a tagged sentence of a language whose phrases end in their heads."""
    phrases = [_PHRASES.get(str(token.upos), "BLK") for token in example]
    is_inside = [False] * len(example)
    for place in reversed(range(1, len(example))):
        if _leans_on(example[place - 1], example[place], phrases[place]):
            phrases[place - 1], is_inside[place] = phrases[place], True
    for place, token in enumerate(example[1:], 1):
        is_marker = token.upos in ("ADP", "PART") and token.lang != ENGLISH
        if is_marker and phrases[place - 1] not in ("BLK", "CCP"):
            phrases[place], is_inside[place] = phrases[place - 1], True
    triples = zip(example, is_inside, phrases, strict=True)
    return [token._replace(chunk=f"{'BI'[inside]}-{phrase}") for token, inside, phrase in triples]


def _leans_on(token: Token, following: Token, phrase: str) -> bool:
    """Whether `token` is in the chunk of the `following` token, which is a `phrase`."""
    if token.upos in _MODIFIERS:
        return phrase == "NP" and following.upos in (*_NOUNS, *_MODIFIERS)
    if token.upos in _VERBS:
        return following.upos == "AUX"
    return (token.upos, following.upos) == ("ADV", "ADJ") or _is_compound(token, following)


def _is_compound(first: Token, second: Token) -> bool:
    """As in "battery backup", "Samsung phone" and "Anna Nagar"."""
    if first.upos == second.upos == "PROPN":
        return True
    begins = first.upos == "PROPN" or (first.upos, first.lang) == ("NOUN", ENGLISH)
    return begins and (second.upos, second.lang) == ("NOUN", ENGLISH)


def join_compounds(example: list[Token], _: Random) -> list[Token]:
    """Put English nouns that stand together in `example` into one chunk, as chat means them."""
    tokens = list(example)
    for place, token in enumerate(example[1:], 1):
        before = example[place - 1]
        is_split = token.chunk == "B-NP" and (before.chunk or "").endswith("-NP")
        if is_split and token.lang == ENGLISH and _is_compound(before, token):
            tokens[place] = token._replace(chunk="I-NP")
    return tokens
