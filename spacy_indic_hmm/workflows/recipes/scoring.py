"""Score a recipe on text that the scored model has not learned from."""

from collections.abc import Iterator, Sequence
from itertools import chain

from spacy_indic_hmm.corpus import Labels, Sentence
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.dataset import Gold
from spacy_indic_hmm.evaluation import scores
from spacy_indic_hmm.tasks.languages import NEUTRAL
from spacy_indic_hmm.tasks.model import Model
from spacy_indic_hmm.workflows.recipes.library import Library
from spacy_indic_hmm.workflows.recipes.recipe import Test
from spacy_indic_hmm.workflows.recipes.tokens import Example, Token, choices, words_of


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
    """One of `MEASURES`, as a percentage. Of a choice of gold tags, any is right."""
    if name == "chunk F1":
        found = [sentence.chunks or [] for sentence in predicted]
        return _percent(scores.chunk_score([[t.chunk for t in e] for e in gold], found).f1)
    layer = "tags" if name == "tags" else "langs" if name.startswith("languages") else "upos"
    guesses: Labels = [label for sentence in predicted for label in getattr(sentence, layer)]
    wanted = [_gold(name, token) for token in chain.from_iterable(gold)]
    if not any(wanted):
        raise IndicHmmError(f"A test has no gold labels for the measure {name!r}.")
    right = list(map(_nearest, wanted, guesses))
    if name.endswith(" F1"):
        matches = scores.label_matches(scores.confusion([right], [guesses]))
        return _percent(matches.get(name.split()[0], scores.Matches()).f1)
    return _percent(scores.accuracy([right], [guesses]))


def _gold(measure: str, token: Token) -> Gold:
    if measure == "languages":
        return token.lang
    if measure.startswith("languages"):
        return None if token.lang in NEUTRAL else token.lang
    return token.tag if measure == "tags" else token.upos


def _nearest(gold: Gold, guess: str | None) -> str | None:
    return guess if guess in choices(gold) else min(choices(gold), default=None)


def _percent(share: float) -> float:
    return round(100 * share, 2)
