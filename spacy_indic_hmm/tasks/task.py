"""The contract that every task keeps. docs/development.md shows how to add one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self, TypeVar

from spacy_indic_hmm.archive import Arrays
from spacy_indic_hmm.corpus import LAYERS, Layer, Sentence
from spacy_indic_hmm.corpus.labels import Rows
from spacy_indic_hmm.estimators.options import TypedOptions
from spacy_indic_hmm.estimators.vectors.word_vectors import WordVectors
from spacy_indic_hmm.tasks.batch import Batch
from spacy_indic_hmm.text.keys import LATEST, TextKeys


@dataclass(frozen=True)
class TrainingSet:
    """Everything that a task learns from."""

    sentences: Sequence[Sentence]
    """Where a word is only known to have one of several labels, its label is a frozenset."""
    options: Mapping[str, Any]
    """The options as the user gave them, which may include options of other tasks."""
    keys: TextKeys = LATEST
    """How words are normalised before they are looked up."""
    vectors: WordVectors | None = None
    earlier: Mapping[str, Callable[[Batch], None]] = field(default_factory=dict)
    """By layer: a function that predicts the layer, with the tasks that run before this one."""

    @property
    def words(self) -> list[list[str]]:
        return [sentence.words for sentence in self.sentences]

    def predicted(self, layer: str, gold: Rows) -> Batch:
        """Let an earlier task fill the gaps in the `gold` labels of `layer`."""
        batch = Batch(self.words, {layer: gold}, wanted=[layer])
        self.earlier[layer](batch)
        return batch


class Task(ABC):
    """Learns some layers and predicts them. A task never changes, so threads may share it.

    A subclass has a `name`, and declares the layers that it `requires`, finds `optional` and
    `writes`. A trained task may `narrow` these three to what it has in fact learned.
    """

    name: ClassVar[str]
    requires: tuple[str, ...] = ()
    """The layers that the task cannot do without. See `Model.supplier` for text that lacks one."""
    optional: tuple[str, ...] = ()
    """The layers that help the task if its training corpus has them. The model predicts them."""
    writes: tuple[str, ...] = ()
    """The layers that the task predicts."""
    layer: ClassVar[str]
    """The first of `writes`, which a corpus must have. A task of one layer may declare only it."""
    options: ClassVar[tuple[type[TypedOptions], ...]] = ()
    """The task's training options."""
    settings: TypedOptions = TypedOptions()
    """The task's options for predicting. They are not saved."""
    learns_from_predictions: ClassVar[bool] = False
    """Whether a recipe hides the gold of the required layers, so that training meets errors."""

    def __init_subclass__(cls) -> None:
        if "writes" in vars(cls):
            cls.layer = cls.writes[0]
        elif "layer" in vars(cls):
            cls.writes = (cls.layer,)

    def narrow(self, **declarations: tuple[str, ...]) -> None:
        """While a task is being made: replace some of the three `declarations` of its class."""
        vars(self).update(declarations)

    @classmethod
    @abstractmethod
    def train(cls, training_set: TrainingSet, base: Self | None) -> Self:
        """Learn from scratch, or adapt `base`."""

    @abstractmethod
    def predict(self, batch: Batch) -> None:
        """Add the layers `writes` to `batch.found`."""

    @abstractmethod
    def to_parts(self) -> tuple[dict[str, Any], Arrays]:
        """Give its part of a model file: JSON, with `labels` and `options`, and arrays."""

    @classmethod
    @abstractmethod
    def from_parts(cls, meta: Mapping[str, Any], arrays: Arrays, keys: TextKeys) -> Self: ...

    @property
    @abstractmethod
    def labels(self) -> tuple[str, ...]: ...

    @classmethod
    def labels_in(cls, meta: Mapping[str, Any]) -> tuple[str, ...]:
        """Give `labels` from the JSON alone."""
        return tuple(meta["labels"])

    @classmethod
    def option_names(cls) -> list[str]:
        return [name for options in cls.options for name in options.names()]

    @classmethod
    def setting_names(cls) -> tuple[str, ...]:
        """The options that `configured` takes."""
        return cls.settings.names()

    def configured(self, options: Mapping[str, Any]) -> Self:
        """Give a copy with some of `setting_names` changed."""
        return self

    def compacted(self, is_common: Callable[[str], bool]) -> Self:
        """Give a smaller copy, whose tables of words keep only the words that are `is_common`."""
        return self

    @classmethod
    def scored_layers(cls) -> list[Layer]:
        """Of the layers that the task writes, those that do not merely follow from the first."""
        first = LAYERS[cls.layer]
        layers = (LAYERS[name] for name in cls.writes if name not in first.substitutes)
        return [layer for layer in layers if not layer.describes]

    @property
    def tagset(self) -> str | None:
        """The known tagset of the tags that it gives or reads, if any."""
        return None

    def knows(self, words: Sequence[str]) -> list[bool]:
        """Say whether each word had a label in training."""
        return [False] * len(words)


TaskClass = TypeVar("TaskClass", bound=type[Task])

TASKS: dict[str, type[Task]] = {}
"""By name, in the order in which they run."""


def register_task(task: TaskClass) -> TaskClass:
    """Let models have this task. It runs after those that are already registered."""
    TASKS[task.name] = task
    return task


def tasks_writing(layers: Collection[str]) -> list[str]:
    """Name the registered tasks that predict any of `layers`, in the order in which they run."""
    return [name for name, task in TASKS.items() if not set(task.writes).isdisjoint(layers)]


def with_substitutes(layers: Iterable[str]) -> tuple[str, ...]:
    """Give `layers`, each followed by the layers that can stand in for it."""
    return tuple(name for layer in layers for name in (layer, *LAYERS[layer].substitutes))
