"""Tags for words that lack them: from their UPOS, or from a teacher."""

from collections.abc import Sequence
from functools import cache

from spacy_indic_hmm.corpus.tagsets import map_tags
from spacy_indic_hmm.corpus.tagsets import words as w
from spacy_indic_hmm.estimators.dataset import Gold
from spacy_indic_hmm.model import Model
from spacy_indic_hmm.recipes.tokens import Example, Token, choices, one_of, words_of
from spacy_indic_hmm.tasks import Batch
from spacy_indic_hmm.text.scripts import first_script

_COMPOUND = {"NN": "NNC", "NNP": "NNPC"}
_BATCH = 2_000
_LEAST_CONFIDENCE = 0.8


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


def labelled(teacher: Model, examples: Sequence[Example]) -> list[Example]:
    """Give each word the teacher's tag, if it is sure enough."""
    result, teacher = [], teacher.with_options(confidence=True)
    for start in range(0, len(examples), _BATCH):
        some = examples[start : start + _BATCH]
        teacher.annotate(batch := Batch(words_of(some)))
        for rows in zip(some, *map(batch.rows, ("tags", "upos", "confidence")), strict=True):
            result.append(list(map(_taught, *rows)))
    return result


def _taught(token: Token, tag: str, upos: str | None, chance: float) -> Token:
    if chance < _LEAST_CONFIDENCE or (upos == "X" and first_script(token.word)):
        return token._replace(lang=None) if upos == "PROPN" else token
    lang = "ne" if upos == "PROPN" and token.lang else token.lang
    return Token(token.word, upos, lang, token.chunk, tag, token.more)
