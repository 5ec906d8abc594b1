"""Build a model from a recipe, with a card that says what it is made of and how good it is."""

import warnings
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.errors import IndicHmmError, IndicHmmWarning
from spacy_indic_hmm.model.model import Model, fingerprints
from spacy_indic_hmm.model.raw_text import teacher_name
from spacy_indic_hmm.model.training import size_of
from spacy_indic_hmm.recipes import scoring
from spacy_indic_hmm.recipes.catalogue import licence
from spacy_indic_hmm.recipes.fitting import fit
from spacy_indic_hmm.recipes.library import Library
from spacy_indic_hmm.recipes.preparation import HeldOut, Preparation
from spacy_indic_hmm.recipes.recipe import Recipe, Test
from spacy_indic_hmm.recipes.tokens import Example, words_of
from spacy_indic_hmm.tasks import TASKS

_RECIPES = Path("configs", "models")
_TINY = 2_000
"""On fewer tokens, chance alone may move a score by a point or two."""


def bundled_recipes() -> dict[str, Path]:
    """They are in the source tree: the one that is running, or else the current folder."""
    folders = [root / _RECIPES for root in (Path(__file__).parents[2], Path())]
    paths = next((sorted(folder.glob("*.toml")) for folder in folders if folder.is_dir()), [])
    return {path.stem: path for path in paths}


def find_recipes(names: list[str]) -> list[Path]:
    """Each name is a bundled model's or a file's. No names stand for all the bundled models."""
    bundled = bundled_recipes()
    known = (
        f"The bundled recipes are {', '.join(bundled)}."
        if bundled
        else f"The bundled recipes are in {_RECIPES} of the source code: run this in a clone."
    )
    paths = [bundled.get(name, Path(name)) for name in names or bundled]
    missing = [str(path) for path in paths if not path.is_file()]
    if missing or not paths:
        raise IndicHmmError(f"There is no recipe {' or '.join(missing) or 'here'}. {known}")
    return paths


def build(
    recipe: Recipe, library: Library, tasks: Collection[str] = (), old: Model | None = None
) -> Model:
    """With `tasks`, follow only the recipes that have one, and take the rest from `old`."""
    model, facts = Model(), dict(old.card if old else {})
    seen, kept_scores, facts["scores"] = [], facts.get("scores", {}), {}
    for part, own in zip((recipe, *recipe.adds), (library, *library.added), strict=True):
        if old and set(tasks).isdisjoint(part.tasks):
            kept = {name: old.need(TASKS[name]) for name in part.tasks}
            model = Model({x: one for x in TASKS if (one := kept.get(x) or model.get(x))})
            facts["scores"] |= _scores_of(part, kept_scores)
            seen.append(old.fingerprints)
        else:
            made = _followed(part, own, model)
            facts |= {"trained_on": made.card["trained_on"]} if part is recipe else {}
            facts["scores"] |= made.card["scores"]
            model = made
            seen.append(made.fingerprints)
    return replace(model, card=_card(recipe, facts), fingerprints=np.unique(np.concatenate(seen)))


def _followed(recipe: Recipe, library: Library, base: Model) -> Model:
    # Corpora have stray words in other scripts, which is not for whoever rebuilds to mend.
    with warnings.catch_warnings(action="ignore", category=IndicHmmWarning):
        data = Preparation(recipe, library, base)
        model, figures = fit(recipe, data, recipe.tasks, HeldOut([])), dict[str, float]()
        for test in recipe.test:
            figures |= scores(test, list(trials(recipe, test, library, data, model)))
    sources, taught = (list(map(Sentence, words_of(some))) for some in data.sources())
    card = {"trained_on": size_of(sources, taught), "scores": figures}
    return replace(model, card=card, fingerprints=fingerprints(sources))


def _scores_of(recipe: Recipe, figures: Mapping[str, float]) -> dict[str, float]:
    names = tuple(f"{measure}, {test.name}, " for test in recipe.test for measure in test.measures)
    return {name: figure for name, figure in figures.items() if name.startswith(names)}


def _card(recipe: Recipe, facts: Mapping[str, Any]) -> dict[str, Any]:
    corpora = recipe.sources
    card: dict[str, Any] = {
        "name": recipe.name,
        "language": recipe.language,
        "description": recipe.description,
        "licence": licence(corpora),
        "corpora": [{"name": c.name, "makers": c.makers, "licence": c.licence} for c in corpora],
        "trained_on": facts.get("trained_on"),
        "scores": facts["scores"],
    }
    if recipe.transformers:
        card["teacher"] = ", ".join(map(teacher_name, recipe.transformers))
    return card


def trials(
    recipe: Recipe, test: Test, library: Library, data: Preparation, whole: Model | None = None
) -> Iterator[tuple[list[Example], list[Sentence]]]:
    """Each fold, with the labels from a model that did not learn it: `whole`, if that did not."""
    is_learned = not set(test.parts).isdisjoint(recipe.training_parts)
    for fold in scoring.folds(test, library):
        model = whole if whole and not is_learned else fit(recipe, data, test.tasks, HeldOut(fold))
        yield fold, scoring.predict(model, fold)


def scores(test: Test, results: list[tuple[list[Example], list[Sentence]]]) -> dict[str, float]:
    gold = [example for examples, _ in results for example in examples]
    predicted = [sentence for _, sentences in results for sentence in sentences]
    how = f"{test.folds}-fold cross-validation" if test.folds > 1 else "held out"
    size = sum(map(len, gold))
    how += f", {size:,} tokens" + (" (tiny)" if size < _TINY else "")
    return {f"{m}, {test.name}, {how}": scoring.measure(m, gold, predicted) for m in test.measures}
