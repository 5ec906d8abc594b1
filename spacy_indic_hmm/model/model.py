"""A model: one task or several, and the card that says where they came from."""

import warnings
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any, Self, TypeVar

import numpy as np

from spacy_indic_hmm.corpus import Labels, Sentence
from spacy_indic_hmm.errors import IndicHmmError, IndicHmmWarning
from spacy_indic_hmm.estimators.dataset import Keys
from spacy_indic_hmm.estimators.hashing.keys import hash_texts
from spacy_indic_hmm.estimators.options import choose, refuse_unknown
from spacy_indic_hmm.model import bundled, word_lists
from spacy_indic_hmm.model.annotator import Annotator
from spacy_indic_hmm.model.guard import Guard
from spacy_indic_hmm.tasks import TASKS, Batch, Tagger, Task, tasks_writing, with_substitutes
from spacy_indic_hmm.tasks.tags import lexicon
from spacy_indic_hmm.text.keys import LATEST, TextKeys
from spacy_indic_hmm.text.languages import NATIVE_SCRIPTS

T = TypeVar("T", bound=Task)

_SHORTEST_FINGERPRINTED = 4
"""Shorter sentences recur by chance."""
_GUARDED = frozenset({"langid", "tagger", "chunker", "ner"})


@dataclass(frozen=True, eq=False)
class Model(Annotator, Mapping[str, Task]):
    """Tasks by name, in the order in which they run. Its methods give changed copies."""

    tasks: Mapping[str, Task] = field(default_factory=dict)
    text_keys: TextKeys = LATEST
    """How words were normalised in training, and so must be whenever the model is used."""
    card: dict[str, Any] = field(default_factory=dict)
    fingerprints: Keys = field(default_factory=lambda: np.zeros(0, dtype=np.uint64))
    """Hashes of the training sentences, for telling when a test set is not held out."""
    helpers: frozenset[str] = frozenset()
    """The tasks that run only because another task takes their layers as `optional` input."""
    is_part: bool = False
    """Whether the user chose only some tasks, in which case a word list adds no recognizer."""
    is_routed: bool = False
    """Whether a router chooses the model's text, so that the model need not check its language."""
    warned: set[str] = field(default_factory=set, repr=False)
    """What the user has been warned of, such as a script. Copies of the model share this set."""
    supplier: "Callable[[str], Model | None] | None" = field(default=None, repr=False)
    """For a model with tasks left out: from a layer to the left-out tasks that predict it.

    Those tasks run when a remaining task requires the layer and the text comes without it.
    """

    __eq__, __hash__ = object.__eq__, object.__hash__

    def __getitem__(self, name: str) -> Task:
        return self.tasks[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.tasks)

    def __len__(self) -> int:
        return len(self.tasks)

    def need(self, kind: type[T]) -> T:
        task = self.tasks.get(kind.name)
        if not isinstance(task, kind):
            raise lacking(f"The model {self.card.get('name', 'given')}", [kind.name], self)
        return task

    def writer(self, layer: str) -> Task | None:
        """Give the task that predicts `layer`, or else the task that predicts a substitute."""
        # The class is asked first, so that a task which is not yet open can stay closed.
        able = ((x, name) for x in with_substitutes([layer]) for name in tasks_writing([x]))
        return next(
            (self[name] for x, name in able if name in self and x in self[name].writes), None
        )

    @property
    def writes(self) -> list[str]:
        own = (task for task in self.values() if task.name not in self.helpers)
        return [layer for task in own for layer in task.writes]

    @property
    def tagset(self) -> str | None:
        tagger = self.writer("tags")
        return tagger.tagset if tagger else None

    def declarations(self) -> Iterable[Task]:
        return self.values()

    def labels_of(self, kind: type[Task]) -> tuple[str, ...]:
        return tuple(self.need(kind).labels)

    def only(self, names: Collection[str]) -> Self:
        """Keep the tasks in `names` and, as helpers, the tasks that write their optional layers."""
        for name in names:
            choose("A task", name, TASKS)
        optional = [layer for name in names for layer in self.need(TASKS[name]).optional]
        kept = {*names, *(task.name for task in map(self.writer, optional) if task)}
        tasks = {name: self[name] for name in self if name in kept}
        supplier = self.supplier if len(tasks) == len(self) else cache(self.predicting)
        helpers = frozenset(kept.difference(names))
        return replace(self, tasks=tasks, helpers=helpers, supplier=supplier, is_part=True)

    def leading_to(self, name: str) -> "Model":
        """Keep the task called `name`, and every task that it depends on, however indirectly."""
        earlier = filter(None, map(self.writer, (*self[name].requires, *self[name].optional)))
        return self.only({name}.union(*(self.leading_to(task.name) for task in earlier)))

    def predicting(self, layer: str) -> "Model | None":
        if task := self.writer(layer):
            return self.leading_to(task.name)
        return self.supplier(layer) if self.supplier else None

    def with_options(self, **options: Any) -> Self:
        refuse_unknown(options, setting_names(TASKS))
        given = {name: v for name, v in options.items() if v is not None and v is not False}
        tasks = dict(self.tasks)
        if "lexicon" in given and not self.is_part:
            tasks = word_lists.with_recognizer(tasks, given["lexicon"], self.text_keys)
        for name in given.keys() - set(setting_names(tasks)):
            takers = [task for task in TASKS if name in TASKS[task].setting_names()]
            raise IndicHmmError(f"The option {name} needs the task {' or '.join(takers)}.")
        for name, task in tasks.items():
            own = _among(given, task.setting_names())
            if "lexicon" in own:
                own |= word_lists.options_for(task, own["lexicon"], tasks.values(), self._tagger())
                own[lexicon.LANGUAGE] = self._language
            tasks[name] = task.configured(own) if own else task
        return replace(self, tasks=tasks)

    @property
    def _language(self) -> str | None:
        """The model's Indian language. A code-mixed model has it in its name, or in its base's."""
        names = (str(self.card.get(key)).partition("_")[0] for key in ("language", "name", "base"))
        return next((name for name in names if name in NATIVE_SCRIPTS), None)

    def _tagger(self) -> Task | None:
        holder = self.predicting("tags")
        return holder.writer("tags") if holder else None

    def annotate(self, batch: Batch) -> None:
        if self._guard:
            self._guard.inspect(batch)
        for layers in self._outside_inputs:
            if not batch.has(layers) and (supplier := self.supplier and self.supplier(layers[0])):
                supplier.annotate(batch)
        self.predict(batch)
        if batch.foreign_scripts and not self.is_routed:
            self._warn_of(batch.foreign_scripts - self.warned)

    def confidence_in(self, batch: Batch, tags: list[Labels]) -> list[list[float]]:
        self.annotate(batch)
        return self.need(Tagger).confidence_in(batch, tags)

    @cached_property
    def _guard(self) -> Guard | None:
        """The other tasks follow the labels of the guarded tasks, so they need no guard."""
        is_needed = not (self.is_routed or _GUARDED.isdisjoint(self))
        return Guard.of(self.card, self.warned) if is_needed else None

    def predict(self, batch: Batch) -> None:
        """Run only this model's own tasks on `batch`, and do not warn of unknown scripts.

        Training calls this, since a corpus may well have words in scripts that a model lacks.
        """
        for task in self.tasks.values():
            task.predict(batch)

    @cached_property
    def _outside_inputs(self) -> list[tuple[str, ...]]:
        """Each required layer that `supplier` may have to predict, followed by its substitutes.

        Tags are never supplied to a task whose class requires them. Such a task's output is used
        together with the tags (noun chunks need both chunks and tags), so the caller must run the
        tagger.
        """
        supplied = (task for task in self.values() if "tags" not in type(task).requires)
        required = dict.fromkeys(layer for task in supplied for layer in task.requires)
        return [with_substitutes([layer]) for layer in required if not self.writer(layer)]

    def seen(self, sentences: Iterable[Sentence]) -> int:
        """Count the `sentences` of four words or more that the model was trained on."""
        return int(np.isin(fingerprints(sentences), self.fingerprints).sum())

    def _warn_of(self, scripts: frozenset[str]) -> None:
        for script in sorted(scripts):
            self.warned.add(script)
            able = ", ".join(bundled.for_script(script))
            warnings.warn(
                f"The model never learned the {script} script, so words in it get the tag for "
                "other words (X) and no language of the model's (und). "
                + (f"Bundled models for it: {able}." if able else "No bundled model has it."),
                IndicHmmWarning,
                stacklevel=1,
            )


def lacking(model: str, wanted: Iterable[str], present: Iterable[str]) -> IndicHmmError:
    """Make the error for a model that has the tasks `present`, but not the tasks `wanted`.

    `model` is how the message refers to the model.
    """
    return IndicHmmError(
        f"{model} has no {' or '.join(wanted)}, only: {', '.join(present)}. "
        "`indic-hmm models` lists what the bundled ones have."
    )


def setting_names(tasks: Iterable[str]) -> list[str]:
    """Give the options for predicting that any of the named `tasks` takes, without repeats."""
    return list(dict.fromkeys(name for task in tasks for name in TASKS[task].setting_names()))


def fingerprints(sentences: Iterable[Sentence]) -> Keys:
    """Give a hash of the words of each of `sentences` that has four words or more."""
    long = (s.words for s in sentences if len(s.words) >= _SHORTEST_FINGERPRINTED)
    return hash_texts(map(" ".join, long))


def _among(options: Mapping[str, Any], names: Collection[str]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if name in names}
