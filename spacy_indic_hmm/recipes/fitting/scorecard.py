"""The scores on a model's card. Test sentences that the model has learned are left out."""

import warnings
from collections.abc import Mapping, Sequence
from itertools import chain, compress
from typing import Any, NamedTuple

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.errors import IndicHmmWarning
from spacy_indic_hmm.evaluation.overlap import LearnedText
from spacy_indic_hmm.model import Model
from spacy_indic_hmm.recipes.definition.recipe import Recipe, Test
from spacy_indic_hmm.recipes.fitting import scoring
from spacy_indic_hmm.recipes.fitting.training import fit
from spacy_indic_hmm.recipes.preparing.held_out import HeldOut, learned, learned_by_teachers
from spacy_indic_hmm.recipes.preparing.library import Library
from spacy_indic_hmm.recipes.preparing.preparation import Preparation
from spacy_indic_hmm.recipes.tokens import words_of

_TINY = 2_000
"""On fewer tokens, chance alone may move a score by a point or two."""


class Member(NamedTuple):
    """One of the recipes that make a model: the main recipe, or one in its `adds`."""

    recipe: Recipe
    library: Library
    is_trained: bool
    """Whether this build trains the recipe's tasks, rather than keep an earlier build's."""
    others_tests: list[str]
    """The parts that this recipe holds out because any of the model's recipes is tested on them."""


class _Trial(NamedTuple):
    gold: list[Sentence]
    predicted: list[Sentence]
    refitted: Member | None
    """If `gold` is among a recipe's training data: that recipe, which was retrained without it."""


class Scorecard:
    """Collects a model's predictions for each test, and scores them after all recipes are built.

    `old` is the card of the model whose tasks are kept, if any are.
    """

    def __init__(self, old: Mapping[str, Any]) -> None:
        self._old = old
        self._tests: list[tuple[Test, list[_Trial]]] = []

    def add_trials(self, member: Member, data: Preparation, model: Model) -> None:
        """Label the tests of `member`'s recipe with `model`, and keep the predictions.

        If the recipe trains on a test's parts, each fold is labelled instead by a new model, which
        is trained on the recipe's prepared `data` without that fold. That can take hours, so a
        recipe that is not trained again keeps such a test's old scores.
        """
        recipe = member.recipe
        for test in recipe.test:
            is_learned, trials = not set(test.parts).isdisjoint(recipe.training_parts), []
            is_kept = is_learned and not member.is_trained and self._old_scores(test)
            for fold in () if is_kept else scoring.folds_of(test, member.library):
                own = fit(recipe, data, test.tasks, HeldOut(fold)) if is_learned else model
                trials.append(
                    _Trial(fold, scoring.predict(own, fold), member if is_learned else None)
                )
            self._tests.append((test, trials))

    def results(self, members: Sequence[Member]) -> dict[str, Any]:
        """Give the card's `scores`, and under `tests` each test's total and left-out sentences.

        `members` are all the model's recipes. A test sentence is left out if it repeats text that
        one of those recipes, or a teacher, has learned.
        """
        scores, sizes, usual = dict[str, float](), {}, _learned_text(members)
        for test, trials in self._tests:
            if not trials:
                sizes[test.name] = self._old["tests"][test.name]
                scores |= self._old_scores(test)
                continue
            gold, predicted = list[Sentence](), list[Sentence]()
            for trial in trials:
                text = _learned_text(members, trial) if trial.refitted else usual
                is_new = [not repeats for repeats in text.repeats(words_of(trial.gold))]
                gold += compress(trial.gold, is_new)
                predicted += compress(trial.predicted, is_new)
            total = sum(len(trial.gold) for trial in trials)
            sizes[test.name] = {"sentences": total, "left out": total - len(gold)}
            scores |= _scores(test, gold, predicted)
        return {"scores": scores, "tests": sizes}

    def _old_scores(self, test: Test) -> dict[str, float]:
        scores = self._old.get("scores", {})
        return {name: score for name, score in scores.items() if f", {test.name}, " in name}


def _learned_text(members: Sequence[Member], trial: _Trial | None = None) -> LearnedText:
    """Gather the text that a model's recipes and teachers learn, except the fold of `trial`."""
    texts = []
    for member in members:
        fold = HeldOut(trial.gold if trial and trial.refitted is member else [])
        own = learned(member.recipe, member.library, member.others_tests)
        texts.append(words_of(example for example in own if example not in fold))
        texts.append(words_of(learned_by_teachers(member.recipe, member.library)))
    return LearnedText(chain.from_iterable(texts))


def _scores(test: Test, gold: list[Sentence], predicted: list[Sentence]) -> dict[str, float]:
    if not gold:
        warnings.warn(
            f"The test {test.name!r} has no score: the model or a teacher has learned all of it, "
            "or text much like it. Add its parts to `never` in their recipes, or choose another.",
            IndicHmmWarning,
            stacklevel=1,
        )
        return {}
    how = ["development set"] * test.development
    how += [f"{test.folds}-fold cross-validation"] * (test.folds > 1)
    size = sum(map(len, words_of(gold)))
    about = f"{test.name}, {', '.join(how or ['held out'])}, {size:,} tokens"
    about += " (tiny)" * (size < _TINY)
    return {f"{name}, {about}": scoring.measure(name, gold, predicted) for name in test.measures}
