"""Taggers that learn from partial tags, and that fill in the tags which are missing."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import chain
from typing import Any

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.corpus.tagsets import map_tags
from spacy_indic_hmm.corpus.tagsets import words as w
from spacy_indic_hmm.estimators.dataset import Gold
from spacy_indic_hmm.estimators.vectors import WordVectors
from spacy_indic_hmm.tasks.languages import LanguageIdentifier
from spacy_indic_hmm.tasks.tagger import Tagger
from spacy_indic_hmm.tasks.tagger_training import train_tagger
from spacy_indic_hmm.tasks.task import regroup
from spacy_indic_hmm.workflows.recipes.tokens import Example, Token, choices, one_of, words_of

QUICK = {"passes": 4}
"""The options of a tagger that only serves the build."""

_COMPOUND = {"NN": "NNC", "NNP": "NNPC"}
_BATCH = 2_000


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


def settled(tagger: Tagger, examples: Sequence[Example], confidence: float) -> list[Example]:
    """Give each word the likeliest of the tags that it may have, if that is likely enough."""
    mask = cache(lambda gold: tagger.labeller.mask(choices(gold)))
    result: list[Example] = []
    for start in range(0, len(examples), _BATCH):
        batch = examples[start : start + _BATCH]
        tokens, words = list(chain.from_iterable(batch)), words_of(batch)
        given = {place: rule for place, token in enumerate(tokens) if (rule := mask(token.tag))}
        table = tagger.labeller.probabilities(words, (), given)
        best = zip(table.argmax(axis=1).tolist(), table.max(axis=1).tolist(), strict=True)
        for place, (label, chance) in enumerate(best):
            if chance >= confidence and not isinstance(tokens[place].tag, str):
                token, tag = tokens[place], tagger.labels[label]
                tokens[place] = token._replace(tag=tag, upos=tagger.upos([token.word], [tag])[0])
        result += regroup(tokens, words)
    return result
