"""Score a recipe on text that the scored model has not learned from."""

from collections.abc import Sequence
from functools import partial
from itertools import chain
from typing import Any

from spacy_indic_hmm.corpus import (
    LAYERS,
    Labels,
    Sentence,
    chunks,
    layer_of,
)
from spacy_indic_hmm.corpus.layers.matches import Matches
from spacy_indic_hmm.corpus.layers.outcomes import FeatureOutcome
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.dataset import Gold
from spacy_indic_hmm.evaluation import scores
from spacy_indic_hmm.evaluation.folds import folds
from spacy_indic_hmm.model import Model
from spacy_indic_hmm.recipes.definition.measures import (
    AGREEMENT,
    BY_FEATURE,
    CONTENT_LEMMAS,
    CONTENT_UPOS,
    LOWER_CASE_NAMES,
    NOUN_CHUNKS,
    NOUN_GENDER,
    NOUN_NUMBER,
    OF_NOUN_PHRASES,
    WHOLE_WORDS,
    WITHOUT_NEUTRAL,
    WORD_AS_LEMMA,
    measures,
)
from spacy_indic_hmm.recipes.definition.recipe import Test
from spacy_indic_hmm.recipes.fitting import tree_scoring
from spacy_indic_hmm.recipes.preparing.library import Library
from spacy_indic_hmm.recipes.tokens import choices, words_of
from spacy_indic_hmm.tasks.chunks.phrases import noun_phrases
from spacy_indic_hmm.tasks.code_mixing import NEUTRAL
from spacy_indic_hmm.text.kinds import kind


def folds_of(test: Test, library: Library) -> list[list[Sentence]]:
    """Give the examples of each fold of `test`, as read from `library`.

    A fold has one contiguous block of each of the test's parts.
    """
    parts = list(map(library.examples, test.parts))
    if test.folds == 1:
        return [list(chain.from_iterable(parts))]
    by_fold = zip(*(folds(part, test.folds, "blocks") for part in parts), strict=True)
    return [[example for _, held_out in fold for example in held_out] for fold in by_fold]


def predict(model: Model, examples: Sequence[Sentence]) -> list[Sentence]:
    """Label `examples` with `model`, which sees only the words and none of the gold labels."""
    sentences = list(map(Sentence, words_of(examples)))
    model.label(sentences)
    return sentences


def measure(name: str, gold: Sequence[Sentence], predicted: Sequence[Sentence]) -> float:
    """Score the `predicted` sentences against the `gold`, by the measure `name`, as a percentage.

    Each layer is scored as `indic-hmm evaluate` scores it. Where the gold has a choice of labels,
    any of them is right.
    """
    if name in OF_NOUN_PHRASES:
        return _percent(tree_scoring.share_right(name, gold, predicted))
    layer, words = LAYERS[measures()[name]], words_of(gold)

    def found(other: str) -> Sequence[Sequence[Any]]:
        return words if name == WORD_AS_LEMMA else layer_of(predicted, other)

    def wanted(other: str) -> list[list[Any]]:
        layers = zip(words, layer_of(gold, "upos"), layer_of(gold, other), strict=True)
        rows = (list(map(partial(_wanted, name, other), *own)) for own in layers)
        return [list(map(_nearest, *pair)) for pair in zip(rows, found(other), strict=True)]

    if name == NOUN_CHUNKS:
        given = map(_noun_chunks, predicted, wanted("chunks"), wanted("upos"))
        own = (_noun_chunks(s, s.chunks or [], s.upos or []) for s in predicted)
        return _percent(scores.chunk_score(list(given), list(own)).f1)
    outcome = layer.compare(words, wanted, found)
    if not any(map(any, outcome.gold)):
        raise IndicHmmError(f"A test has no gold labels for the measure {name!r}.")
    if isinstance(outcome, FeatureOutcome) and name == AGREEMENT:
        return _percent(outcome.agreement)
    if isinstance(outcome, FeatureOutcome) and name in BY_FEATURE:
        feature, share = BY_FEATURE[name]
        return _percent(getattr(outcome.answers.get(feature, Matches()), share))
    if layer.name == "upos" and name.endswith(" F1"):
        return _percent(outcome.by_label.get(name.split()[0], Matches()).f1)
    return _percent(outcome.score)


def _wanted(name: str, layer: str, word: str, upos: Gold, label: Gold) -> Gold:
    """Give the gold `label` in `layer`, or None if the measure `name` skips this word and UPOS."""
    if name == LOWER_CASE_NAMES:
        return "PROPN" if upos == "PROPN" and word.islower() else None
    if layer == "entities" and kind(word) in ("mention", "hashtag"):
        return None  # Corpora differ on whether these are entities.
    if name == CONTENT_LEMMAS and choices(upos).isdisjoint({"NOUN", "VERB", "ADJ"}):
        return None
    if name == WHOLE_WORDS and (label != word or upos not in ("NOUN", "PROPN", "VERB", "ADJ")):
        return None
    if name in (NOUN_GENDER, NOUN_NUMBER) and upos != "NOUN":
        return None
    if name == CONTENT_UPOS and choices(upos).isdisjoint({"NOUN", "PROPN", "VERB", "ADJ", "ADV"}):
        return None
    return None if name == WITHOUT_NEUTRAL and label in NEUTRAL else label


def _noun_chunks(sentence: Sentence, labels: Labels, upos: Labels) -> list[str]:
    """Give the spans that `doc.noun_chunks` would give, as BIO labels."""
    spans = noun_phrases(chunks.decode(labels), sentence.words, upos)
    return chunks.encode([chunks.Chunk(*span) for span in spans], len(labels))


def _nearest(gold: Any, guess: Any) -> Any:
    """Resolve a choice of gold labels: to `guess` if it is among them, or else to the first."""
    if not isinstance(gold, frozenset):
        return gold
    return guess if guess in gold else min(gold, default=None)


def _percent(share: float) -> float:
    return round(100 * share, 2)
