"""A model: one task or several, and the card that says where they came from."""

import warnings
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from itertools import repeat
from typing import Any, TypeVar

import numpy as np

from spacy_indic_hmm.corpus import LAYERS, Sentence
from spacy_indic_hmm.corpus.sentence import set_layer
from spacy_indic_hmm.errors import IndicHmmError, IndicHmmWarning
from spacy_indic_hmm.estimators.dataset import Keys
from spacy_indic_hmm.estimators.hashing.keys import hash_texts
from spacy_indic_hmm.estimators.options import choose, refuse_unknown
from spacy_indic_hmm.model import bundled, word_lists
from spacy_indic_hmm.tasks import TASKS, Batch, Task
from spacy_indic_hmm.text.keys import LATEST, TextKeys

T = TypeVar("T", bound=Task)

_SHORTEST_FINGERPRINTED = 4
"""Shorter sentences recur by chance."""


@dataclass(frozen=True, eq=False)
class Model(Mapping[str, Task]):
    """Tasks by name, in the order in which they run. Its methods give changed copies."""

    tasks: Mapping[str, Task] = field(default_factory=dict)
    text_keys: TextKeys = LATEST
    """The text keys that made its weights."""
    card: dict[str, Any] = field(default_factory=dict)
    fingerprints: Keys = field(default_factory=lambda: np.zeros(0, dtype=np.uint64))
    """Hashes of the training sentences, for telling when a test set is not held out."""
    helpers: frozenset[str] = frozenset()
    """Tasks that run only because others use their layer."""
    is_part: bool = False
    """Whether its user chose some tasks, and so wants no others."""
    warned: set[str] = field(default_factory=set, repr=False)
    """The scripts that its user has been told it lacks. Copies share this."""
    standby: "Callable[[], Model | None] | None" = field(default=None, repr=False)
    """Gives a tagger, for words that come without tags to a task that `finds_tags`."""

    __eq__, __hash__ = object.__eq__, object.__hash__

    def __getitem__(self, name: str) -> Task:
        return self.tasks[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.tasks)

    def __len__(self) -> int:
        return len(self.tasks)

    def need(self, kind: type[T]) -> T:
        """Give the task of this class, or say that the model lacks it."""
        task = self.tasks.get(kind.name)
        if not isinstance(task, kind):
            raise lacking(f"The model {self.card.get('name', 'given')}", [kind.name], self)
        return task

    def writer(self, layer: str) -> Task | None:
        """Give the task that predicts this layer."""
        return next((task for task in self.values() if task.layer == layer), None)

    @property
    def writes(self) -> list[str]:
        """The layers that `label` fills."""
        own = (task for task in self.values() if task.name not in self.helpers)
        return [layer for task in own for layer in task.writes]

    def only(self, names: Collection[str]) -> "Model":
        """Keep these tasks, and as helpers those whose layers they use."""
        for name in names:
            choose("A task", name, TASKS)
        used = {layer for name in names for layer in self.need(TASKS[name]).uses}
        tasks = {name: task for name, task in self.items() if name in names or task.layer in used}
        tagger, standby = self.writer("tags"), self.standby
        if tagger and tagger.name not in tasks:
            standby = cache(partial(self.only, [tagger.name]))
        helpers = frozenset(tasks.keys() - set(names))
        return replace(self, tasks=tasks, helpers=helpers, standby=standby, is_part=True)

    def leading_to(self, name: str) -> "Model":
        """Keep a task, and all those whose layers it reads or uses, however indirectly."""
        earlier = filter(None, map(self.writer, (*self[name].needs, *self[name].uses)))
        return self.only({name}.union(*(self.leading_to(task.name) for task in earlier)))

    def with_options(self, **options: Any) -> "Model":
        """Pass each option, such as `beam` or `lexicon`, to the tasks that have it."""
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
            tasks[name] = task.configured(own) if own else task
        return replace(self, tasks=tasks)

    def _tagger(self) -> Task | None:
        """Give the model's tagger, even if it was left out in loading."""
        holder = self if self.writer("tags") or not self.standby else self.standby()
        return holder.writer("tags") if holder else None

    def annotate(self, batch: Batch) -> None:
        """Run each task once. Every host comes here, so all give the same labels."""
        if (
            self._needs_tagger
            and not _is_tagged(batch)
            and (tagger := self.standby and self.standby())
        ):
            tagger.annotate(batch)
        for task in self.tasks.values():
            task.predict(batch)
        if batch.foreign_scripts:
            self._warn_of(batch.foreign_scripts - self.warned)

    @cached_property
    def _needs_tagger(self) -> bool:
        return not self.writer("tags") and any(x.finds_tags and x.needs for x in self.values())

    def label(self, sentences: Sequence[Sentence], keep: Collection[str] = ("langs",)) -> None:
        """Fill in sentences, in place. In the layers `keep`, the labels that they have stay."""
        batch = self.batch_of(sentences, keep)
        self.annotate(batch)
        writes = self.writes
        for name, layer in LAYERS.items():
            if name in writes or layer.describes in writes:
                set_layer(sentences, name, batch.rows(name) if name in writes else repeat(None))

    def inputs(self, keep: Collection[str]) -> list[str]:
        """The layers that a caller gives: those to `keep`, and those that no task here writes."""
        written = {layer for task in self.values() for layer in task.writes}
        read = {layer for task in self.values() for layer in task.needs}
        layers = (read - written) | written.intersection(keep)
        return [name for name, layer in LAYERS.items() if name in layers and layer.has_labels]

    def batch_of(self, sentences: Sequence[Sentence], keep: Collection[str]) -> Batch:
        given = {layer: [one.get(layer) for one in sentences] for layer in self.inputs(keep)}
        return Batch([s.words for s in sentences], {k: v for k, v in given.items() if any(v)})

    def seen(self, sentences: Iterable[Sentence]) -> int:
        """How many of these sentences, of four words or more, the model was trained on."""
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


def _is_tagged(batch: Batch) -> bool:
    given = (batch.given.get(layer) for layer in ("upos", "tags"))
    return "tags" in batch.found or any(rows and all(map(all, rows)) for rows in given)


def lacking(model: str, wanted: Iterable[str], present: Iterable[str]) -> IndicHmmError:
    return IndicHmmError(
        f"{model} has no {' or '.join(wanted)}, only: {', '.join(present)}. "
        "`indic-hmm models` lists what the bundled ones have."
    )


def setting_names(tasks: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(name for task in tasks for name in TASKS[task].setting_names()))


def fingerprints(sentences: Iterable[Sentence]) -> Keys:
    long = (s.words for s in sentences if len(s.words) >= _SHORTEST_FINGERPRINTED)
    return hash_texts(map(" ".join, long))


def _among(options: Mapping[str, Any], names: Collection[str]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if name in names}
