"""Train the tasks of a recipe on its prepared examples."""

from collections.abc import Collection
from functools import partial

import numpy as np

from spacy_indic_hmm.archive import Arrays
from spacy_indic_hmm.model import Model
from spacy_indic_hmm.model.training import train_tasks
from spacy_indic_hmm.recipes.preparation import HeldOut, Preparation
from spacy_indic_hmm.recipes.recipe import Recipe
from spacy_indic_hmm.recipes.tokens import as_sentences
from spacy_indic_hmm.tasks import TASKS, Lesson, Task
from spacy_indic_hmm.text.keys import LATEST

_NEGLIGIBLE = 2
"""Weights are int8, so this is on a scale of 127. Zeroing them saves space and changes little."""


def fit(recipe: Recipe, data: Preparation, tasks: Collection[str], held_out: HeldOut) -> Model:
    """Train `tasks`, and those of the recipe's that run before them."""
    lessons = {}
    for name in recipe.tasks[: max(map(recipe.tasks.index, tasks)) + 1]:
        task = TASKS[name]
        layers = [task.layer, *task.can_use, *task.reads[:1]]
        sentences = as_sentences(data.examples(name, held_out), layers)
        lessons[name] = Lesson(sentences, recipe.options.get(name, {}), vectors=data.vectors)
    return _with_common_scripts(train_tasks(lessons, Model(), partial(_finished, recipe)))


def _finished(recipe: Recipe, task: Task) -> Task:
    meta, arrays = task.to_parts()
    if "weights" in arrays and task.name in recipe.most_features:
        arrays |= _pruned(arrays, recipe.most_features[task.name])
    if "weights" in arrays and "ne" in task.labels:
        arrays["transitions"] = arrays["transitions"].copy()
        arrays["transitions"][:, task.labels.index("ne")] -= recipe.name_penalty
    return task.from_parts(meta, arrays, LATEST)


def _pruned(arrays: Arrays, most: int) -> Arrays:
    """Keep the features whose weights differ most between labels, in their old order."""
    spread = np.ptp(arrays["weights"].astype(np.int16), axis=1)
    kept = np.sort(np.argsort(-spread, kind="stable")[:most])
    weights = arrays["weights"][kept]
    weights[np.abs(weights) <= _NEGLIGIBLE] = 0
    return {"keys": arrays["keys"][kept], "weights": weights}


def _with_common_scripts(model: Model) -> Model:
    """Limit a helper to the scripts of the task that uses it, so that both call a word foreign."""
    tasks = dict(model)
    for user in model.values():
        for helper in filter(None, map(model.writer, user.uses)):
            meta, arrays = helper.to_parts()
            meta["scripts"] = user.to_parts()[0].get("scripts")
            tasks[helper.name] = helper.from_parts(meta, arrays, LATEST)
    return Model(tasks)
