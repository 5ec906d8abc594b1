"""Build a model from a recipe, with a model card that gives its sources and its scores."""

import warnings
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from spacy_indic_hmm.errors import IndicHmmError, IndicHmmWarning
from spacy_indic_hmm.model import bundled, storage
from spacy_indic_hmm.model.model import Model, fingerprints
from spacy_indic_hmm.model.raw_text import teacher_name
from spacy_indic_hmm.model.training import size_of
from spacy_indic_hmm.recipes.cards import credits
from spacy_indic_hmm.recipes.definition.recipe import Recipe
from spacy_indic_hmm.recipes.fitting.scorecard import Member, Scorecard
from spacy_indic_hmm.recipes.fitting.training import fit
from spacy_indic_hmm.recipes.preparing.held_out import HeldOut
from spacy_indic_hmm.recipes.preparing.library import Library
from spacy_indic_hmm.recipes.preparing.preparation import Preparation
from spacy_indic_hmm.tasks import TASKS, Transliterator

_RECIPES = Path("configs", "models")
_TRANSLITERATORS = Path("configs", "transliterators")
_DETECTORS = Path("configs", "detectors")


def bundled_recipes(within: Path = _RECIPES) -> dict[str, Path]:
    """Give the path of each bundled model's recipe, by the model's name.

    The recipes are in the folder `within` the source tree, so they are looked for beside the
    running package, and then under the current folder.
    """
    folders = [root / within for root in (Path(__file__).parents[2], Path())]
    paths = next((sorted(folder.glob("*.toml")) for folder in folders if folder.is_dir()), [])
    return {path.stem: path for path in paths}


def find_recipes(names: list[str]) -> list[Path]:
    """Give the recipe file for each of `names`, which is a bundled model's name or a path.

    If `names` is empty, give all the bundled recipes but the transliterators' and detector's.
    """
    ours = bundled_recipes() | bundled_recipes(_TRANSLITERATORS) | bundled_recipes(_DETECTORS)
    known = (
        f"The bundled recipes are {', '.join(ours)}."
        if ours
        else f"The bundled recipes are in {_RECIPES} of the source code: run this in a clone."
    )
    paths = [ours.get(name, Path(name)) for name in names or bundled_recipes()]
    missing = [str(path) for path in paths if not path.is_file()]
    if missing or not paths:
        raise IndicHmmError(f"There is no recipe {' or '.join(missing) or 'here'}. {known}")
    return paths


def build(
    recipe: Recipe, library: Library, tasks: Collection[str] = (), old: Model | None = None
) -> Model:
    """Train and score the model that `recipe` describes. `library` reads the recipe's corpora.

    A model is made by `recipe` and by the recipes in its `adds`. Given an `old` model, only the
    recipes that train one of `tasks` are followed, and the other recipes' tasks are copied from
    `old`. Without `old`, `tasks` is ignored. Either way, the model is scored afresh.
    """
    model, trained_on, seen = Model(), old.card.get("trained_on") if old else None, []
    members = _members(recipe, library, tasks if old else TASKS)
    report = Scorecard(old.card if old else {})
    # Corpora have stray words in other scripts. Whoever rebuilds a model cannot mend those words.
    with warnings.catch_warnings(action="ignore", category=IndicHmmWarning):
        for member in members:
            data = Preparation(member.recipe, member.library, model, member.others_tests)
            if old and not member.is_trained:
                model = _with_tasks(model, old, member.recipe.tasks)
                seen.append(old.fingerprints)
            else:
                model = fit(member.recipe, data, member.recipe.tasks, HeldOut([]))
                sources, taught = data.sources()
                trained_on = size_of(sources, taught) if member.recipe is recipe else trained_on
                seen.append(fingerprints(sources))
            model = _with_borrowed(model, member.recipe)
            report.add_trials(member, data, model)
    card = _card(recipe) | {"trained_on": trained_on} | report.results(members)
    return replace(model, card=card, fingerprints=np.unique(np.concatenate(seen)))


def _members(recipe: Recipe, library: Library, tasks: Collection[str]) -> list[Member]:
    """Give `recipe` and the recipes that it adds.

    A recipe that has one of `tasks` is to be trained. It holds out every part in its catalogue on
    which any of these recipes is tested.
    """
    recipes = recipe, *recipe.adds
    tests = [part for one in recipes for part in one.tested_parts]
    members = []
    for one, own in zip(recipes, (library, *library.added), strict=True):
        is_trained = not set(tasks).isdisjoint(one.tasks)
        held_out = [part for part in tests if is_trained and part in one.catalogue.parts]
        members.append(Member(one, own, is_trained, held_out))
    return members


def _with_tasks(model: Model, old: Model, names: Collection[str]) -> Model:
    kept = {name: old.need(TASKS[name]) for name in names}
    return Model({name: task for name in TASKS if (task := kept.get(name) or model.get(name))})


def _with_borrowed(model: Model, recipe: Recipe) -> Model:
    if not (borrows := _borrows(recipe)):
        return model
    tasks = {name: storage.lent(borrows["model"], name) for name in borrows["tasks"]}
    if through := borrows.get("through"):
        transliterator = storage.lent(through, Transliterator.name)
        tasks = {name: task.through(transliterator) for name, task in tasks.items()}
    return _with_tasks(model, Model(tasks), tasks)


def _borrows(recipe: Recipe) -> dict[str, Any]:
    """Say what the model of `recipe` borrows, as its card does."""
    if not (lent := recipe.borrows):
        return {}
    through = {"through": bundled.transliterator_for(lent.model)} if lent.transliterates else {}
    return {"model": lent.model, "tasks": lent.tasks, **through}


def _card(recipe: Recipe) -> dict[str, Any]:
    more = {
        "teacher": ", ".join(map(teacher_name, recipe.transformers)),
        "borrows": _borrows(recipe),
    }
    return credits(recipe) | {key: value for key, value in more.items() if value}
