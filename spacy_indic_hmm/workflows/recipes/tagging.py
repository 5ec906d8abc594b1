"""Taggers that learn from partial tags, and that tag raw text for others to learn from."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.corpus.tagsets import map_tags
from spacy_indic_hmm.corpus.tagsets import words as w
from spacy_indic_hmm.estimators.dataset import Gold
from spacy_indic_hmm.estimators.vectors import WordVectors
from spacy_indic_hmm.tasks.languages import LanguageIdentifier
from spacy_indic_hmm.tasks.tagger import Tagger
from spacy_indic_hmm.tasks.tagger_training import train_tagger
from spacy_indic_hmm.text.scripts import first_script
from spacy_indic_hmm.workflows.recipes.tokens import Example, Token, choices, one_of, words_of

_COMPOUND = {"NN": "NNC", "NNP": "NNPC"}
_BATCH = 2_000
_LEAST_CONFIDENCE = 0.8


def with_tags(example: Example, tagset: str) -> Example:
    """Give each word that has no tag of the tagset those that fit its UPOS."""
    if tagset == "upos":
        return [Token(*token[:-1], token.upos) for token in example]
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


def fit_tagger(
    examples: Sequence[Example],
    options: Mapping[str, Any],
    vectors: WordVectors | None = None,
    langid: LanguageIdentifier | None = None,
) -> Tagger:
    tagged = [example for example in examples if any(token.tag for token in example)]
    sentences = [Sentence([t.word for t in e], langs=[t.lang for t in e]) for e in tagged]
    gold = [[token.tag for token in example] for example in tagged]
    return train_tagger(sentences, options, vectors, langid=langid, gold=gold)


def labelled(teacher: Tagger, examples: Sequence[Example]) -> list[Example]:
    """Give each word the teacher's tag, if it is sure enough."""
    result = []
    for start in range(0, len(examples), _BATCH):
        batch = examples[start : start + _BATCH]
        found = teacher.label(words_of(batch), confidence=True)
        for rows in zip(batch, found.tags, found.upos, found.confidence or (), strict=True):
            result.append(list(map(_taught, *rows)))
    return result


def _taught(token: Token, tag: str, upos: str | None, chance: float) -> Token:
    if chance < _LEAST_CONFIDENCE or (upos == "X" and first_script(token.word)):
        return token._replace(lang=None) if upos == "PROPN" else token
    lang = "ne" if upos == "PROPN" and token.lang else token.lang
    return Token(token.word, upos, lang, token.chunk, tag)
