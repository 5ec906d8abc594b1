"""Score a recipe on text that the scored model has not learned from."""

from collections.abc import Iterator, Sequence
from itertools import chain

from spacy_indic_hmm.corpus import LAYERS, Labels, Sentence, chunks, features, layer_of, lemmas
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.dataset import Gold
from spacy_indic_hmm.evaluation import scores
from spacy_indic_hmm.model import Model
from spacy_indic_hmm.recipes.library import Library
from spacy_indic_hmm.recipes.recipe import (
    AGREEMENT,
    CONTENT_LEMMAS,
    LOWER_CASE_NAMES,
    NOUN_CHUNKS,
    WITHOUT_NEUTRAL,
    WORD_AS_LEMMA,
    Test,
    measures,
)
from spacy_indic_hmm.recipes.tokens import Example, Token, choices, words_of
from spacy_indic_hmm.tasks.chunks.phrases import noun_phrases
from spacy_indic_hmm.tasks.code_mixing import NEUTRAL
from spacy_indic_hmm.text.kinds import kind


def folds(test: Test, library: Library) -> Iterator[list[Example]]:
    """Each fold has one stretch of every part."""
    parts = list(map(library.examples, test.parts))
    for fold in range(test.folds):
        cuts = ((p, len(p) * fold // test.folds, len(p) * (fold + 1) // test.folds) for p in parts)
        yield [example for part, start, end in cuts for example in part[start:end]]


def predict(model: Model, examples: Sequence[Example]) -> list[Sentence]:
    """Label from the words alone."""
    sentences = list(map(Sentence, words_of(examples)))
    model.label(sentences)
    return sentences


def measure(name: str, gold: Sequence[Example], predicted: Sequence[Sentence]) -> float:
    """One of `measures()`, as a percentage. Of a choice of gold tags, any is right."""
    layer = measures()[name]
    if name == NOUN_CHUNKS:
        pairs = zip(gold, layer_of(predicted, "upos"), strict=True)
        upos = [list(map(_nearest, (token.upos for token in e), row)) for e, row in pairs]
        given = map(_noun_chunks, predicted, [[t.chunk for t in e] for e in gold], upos)
        found = (_noun_chunks(s, s.chunks or [], s.upos or []) for s in predicted)
        return _percent(scores.chunk_score(list(given), list(found)).f1)
    rows = layer_of(predicted, layer)
    if LAYERS[layer].kind == "spans":
        spans = [[None if _is_aside(layer, t) else t.get(layer) for t in e] for e in gold]
        return _percent(scores.chunk_score(spans, rows).f1)
    wanted = [_wanted(name, layer, token) for token in chain.from_iterable(gold)]
    guesses = list(chain.from_iterable(words_of(gold) if name == WORD_AS_LEMMA else rows))
    if name == AGREEMENT:
        guesses = [features.only(feats, features.AGREEMENT) for feats in guesses]
    if layer == "lemmas":
        guesses = list(map(lemmas.as_gold, wanted, guesses))
    if not any(wanted):
        raise IndicHmmError(f"A test has no gold labels for the measure {name!r}.")
    right = list(map(_nearest, wanted, guesses))
    if name.endswith(" F1"):
        matches = scores.label_matches(scores.confusion([right], [guesses]))
        return _percent(matches.get(name.split()[0], scores.Matches()).f1)
    return _percent(scores.accuracy([right], [guesses]))


def _is_aside(layer: str, token: Token) -> bool:
    """Corpora differ on whether handles and hashtags are entities."""
    return layer == "entities" and kind(token.word) in ("mention", "hashtag")


def _wanted(name: str, layer: str, token: Token) -> Gold:
    """None for a token that the measure skips."""
    if name == LOWER_CASE_NAMES:
        return "PROPN" if token.upos == "PROPN" and token.word.islower() else None
    label: Gold = token.get(layer)
    if name == AGREEMENT and isinstance(label, str):
        return features.only(label, features.AGREEMENT)
    if name == CONTENT_LEMMAS and choices(token.upos).isdisjoint({"NOUN", "VERB", "ADJ"}):
        return None
    return None if name == WITHOUT_NEUTRAL and label in NEUTRAL else label


def _noun_chunks(sentence: Sentence, labels: Labels, upos: Labels) -> list[str]:
    """In BIO: what `doc.noun_chunks` would give."""
    spans = noun_phrases(chunks.decode(labels), sentence.words, upos)
    return chunks.encode([chunks.Chunk(*span) for span in spans], len(labels))


def _nearest(gold: Gold, guess: str | None) -> str | None:
    return guess if guess in choices(gold) else min(choices(gold), default=None)


def _percent(share: float) -> float:
    return round(100 * share, 2)
