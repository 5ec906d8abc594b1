"""Train the tasks of a recipe on its prepared examples."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from itertools import chain
from random import Random

import numpy as np

from spacy_indic_hmm.archive import Arrays
from spacy_indic_hmm.corpus import Sentence, layer_of
from spacy_indic_hmm.corpus.labels import sure
from spacy_indic_hmm.estimators.crf import word_tables
from spacy_indic_hmm.estimators.crf.word_tables import WordTable
from spacy_indic_hmm.estimators.features.attributes import describer
from spacy_indic_hmm.model import Model
from spacy_indic_hmm.model.training import train_tasks
from spacy_indic_hmm.recipes.definition.recipe import Recipe
from spacy_indic_hmm.recipes.preparing.held_out import HeldOut
from spacy_indic_hmm.recipes.preparing.preparation import Preparation
from spacy_indic_hmm.recipes.tokens import labelled_in, with_layers
from spacy_indic_hmm.tasks import TASKS, SequenceTask, Task, TrainingSet, with_substitutes
from spacy_indic_hmm.tasks.code_mixing import NEUTRAL
from spacy_indic_hmm.text.keys import LATEST

_NEGLIGIBLE = 2
"""Pruning zeroes weights up to this size (of 127, in int8). It saves space and changes little."""
_EQUALLY_COMMON, _RARITY_PENALTY = 2_000, 0.25
"""The offset and power of a CRF feature's frequency rank, chosen on HDTB's development set."""


def fit(recipe: Recipe, data: Preparation, tasks: Collection[str], held_out: HeldOut) -> Model:
    """Train `tasks`, and the tasks of `recipe` that run before them, and give the model.

    The tasks learn the examples in `data`, except those made from a sentence in `held_out`. The
    model also has the tasks of `data.base`.
    """
    training_sets = {}
    for name in recipe.tasks[: max(map(recipe.tasks.index, tasks)) + 1]:
        task = TASKS[name]
        layers = [*(x.name for x in task.scored_layers()), *task.optional, *_gold_inputs(task)]
        examples = data.examples(name, held_out)
        if "upos" in task.writes and recipe.learn_upos:
            examples, layers = list(map(_with_sure_upos, examples)), [*layers, "upos"]
        sentences = labelled_in(examples, layers)
        if recipe.hidden_names and "langs" in task.optional and "chunks" not in task.writes:
            _hide_names(sentences, recipe.hidden_names)
        training_sets[name] = TrainingSet(
            sentences, recipe.options.get(name, {}), vectors=data.vectors
        )
    model = train_tasks(training_sets, data.base, partial(_finished, recipe, training_sets))
    return model if data.base else _with_common_scripts(model)


def _gold_inputs(task: type[Task]) -> tuple[str, ...]:
    return () if task.learns_from_predictions else with_substitutes(task.requires)


def _with_sure_upos(example: Sentence) -> Sentence:
    return with_layers(example, {"upos": sure(layer_of([example], "upos"))[0]})


def _hide_names(sentences: Sequence[Sentence], share: float) -> None:
    """Replace a `share` of the `ne` labels with a language that occurs in the same sentence.

    That is what the language identifier gives when it misses a name.
    """
    random = Random(0)
    for sentence in sentences:
        languages = sentence.langs or []
        if "ne" in languages and (others := [x for x in languages if x not in (None, *NEUTRAL)]):
            sentence.langs = [
                random.choice(others) if x == "ne" and random.random() < share else x
                for x in languages
            ]


def _finished(recipe: Recipe, training_sets: Mapping[str, TrainingSet], task: Task) -> Task:
    """Apply the recipe's scripts, size limits and name penalty to a newly trained `task`."""
    if task.name in recipe.least_count:
        task = task.compacted(
            _common(training_sets[task.name], recipe.least_count[task.name]).__contains__
        )
    if not isinstance(task, SequenceTask):
        return task
    meta, arrays = task.to_parts()
    if recipe.scripts:
        meta["scripts"] = sorted(recipe.scripts)
    if "weights" in arrays and task.name in recipe.most_features:
        arrays |= _pruned(arrays, recipe.most_features[task.name])
    if "weights" in arrays and task.name in recipe.least_count:
        arrays |= _common_words(arrays, training_sets[task.name], recipe.least_count[task.name])
    if "weights" in arrays and "ne" in task.labels:
        arrays["transitions"] = arrays["transitions"].copy()
        arrays["transitions"][:, task.labels.index("ne")] -= recipe.name_penalty
    return task.from_parts(meta, arrays, LATEST)


def _common(training_set: TrainingSet, least: int) -> set[str]:
    """Give the words that occur at least `least` times in training, in lower case and folded."""
    counts = Counter[str]()
    for word, count in Counter(chain.from_iterable(training_set.words)).items():
        counts.update(dict.fromkeys([word.lower(), LATEST.fold(word)], count))
    return {word for word, count in counts.items() if count >= least}


def _pruned(arrays: Arrays, most: int) -> Arrays:
    """Keep the `most` CRF features whose weights differ most between labels, in their old order.

    That order is by frequency, and a rare feature needs larger weights to stay.
    """
    spread = np.ptp(arrays["weights"].astype(np.int16), axis=1)
    worth = spread * (np.arange(len(spread)) + _EQUALLY_COMMON) ** -_RARITY_PENALTY
    kept = np.sort(np.argsort(-worth, kind="stable")[:most])
    weights = arrays["weights"][kept]
    weights[np.abs(weights) <= _NEGLIGIBLE] = 0
    return {"keys": arrays["keys"][kept], "weights": weights}


def _common_words(arrays: Arrays, training_set: TrainingSet, least: int) -> Arrays:
    """Keep in the lexicon only training words that occur at least `least` times, ignoring case."""
    counts = Counter(chain.from_iterable(training_set.words))
    keys, places = np.unique(
        word_tables.word_keys(describer(LATEST).describe(list(counts))), return_inverse=True
    )
    totals = np.bincount(places.ravel(), np.tile(list(counts.values()), 2))
    table = WordTable.from_arrays(arrays, "labelled")
    kept = np.isin(table.keys, keys[totals >= least])
    return WordTable(table.keys[kept], table.values[kept]).to_arrays("labelled")


def _with_common_scripts(model: Model) -> Model:
    """Give each task that predicts an optional layer the scripts of the task that reads the layer.

    The two tasks then agree on which words are in a foreign script.
    """
    tasks = dict(model)
    for user in reversed(list(model.values())):  # The first reader has the last word.
        for helper in filter(None, map(model.writer, user.optional)):
            meta, arrays = helper.to_parts()
            meta["scripts"] = user.to_parts()[0].get("scripts")
            tasks[helper.name] = helper.from_parts(meta, arrays, LATEST)
    return Model(tasks)
