"""Tags of the model's tagset for words that have only a UPOS."""

from functools import cache

from spacy_indic_hmm.corpus.tagsets import map_tags, possible_upos
from spacy_indic_hmm.corpus.tagsets import words as w
from spacy_indic_hmm.corpus.tagsets.tables import TO_UPOS
from spacy_indic_hmm.estimators.dataset import Gold
from spacy_indic_hmm.recipes.tokens import Example, Token, choices, one_of

_COMPOUND = {"NN": "NNC", "NNP": "NNPC"}


def with_tags(example: Example, tagset: str) -> Example:
    """Give each word that has no tag of the tagset those that fit its UPOS."""
    if tagset == "upos":
        return [Token(*token[:4], token.upos, token.more) for token in example]
    tokens = []
    for token, following in zip(example, [*example[1:], Token("")], strict=True):
        if not token.tag:
            is_run = token.upos == following.upos
            token = token._replace(tag=_fitting(token.word, token.upos, tagset, is_run))
        tokens.append(token)
    return tokens


@cache
def _fitting(word: str, upos: Gold, tagset: str, is_run: bool) -> Gold:
    tags = {map_tags([word], [value], "upos", tagset)[0] for value in choices(upos)}
    if tagset == "iiit" and is_run:
        tags |= {_COMPOUND.get(tag or "") for tag in tags}
    if tagset == "iiit" and "VAUX" in tags and word in w.COPULAS:
        tags.add("VM")
    return one_of(tags)


@cache
def possible_tags(upos: Gold, tagset: str) -> Gold:
    """Every tag that can stand for this UPOS, for a teacher to choose from."""
    if tagset == "upos":
        return upos
    return one_of(tag for tag in TO_UPOS[tagset] if possible_upos(tag, tagset) & choices(upos))
