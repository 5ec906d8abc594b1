"""The base class and the registry of tasks. docs/development.md shows how to add a task."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self, TypeVar

from spacy_indic_hmm.archive import Arrays
from spacy_indic_hmm.corpus import LAYERS, Layer, Sentence
from spacy_indic_hmm.corpus.labels import Rows
from spacy_indic_hmm.errors import IndicHmmError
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
    """Word vectors from unlabelled text, if the user gave any."""
    earlier: Mapping[str, Callable[[Batch], None]] = field(default_factory=dict)
    """For each layer that an earlier task writes, a function that predicts it for a batch."""

    @property
    def words(self) -> list[list[str]]:
        return [sentence.words for sentence in self.sentences]

    def predicted(self, layer: str, gold: Rows) -> Batch:
        """Let an earlier task fill the gaps in the `gold` labels of `layer`."""
        batch = Batch(self.words, {layer: gold}, wanted=[layer])
        self.earlier[layer](batch)
        return batch


class Task(ABC):
    """Learns some annotation layers and predicts them. It never changes, so threads may share it.

    A subclass has a `name`, and declares three tuples of layers: `requires`, `optional` and
    `writes`. A trained task may `narrow` these declarations to what it has in fact learned.
    """

    name: ClassVar[str]
    requires: tuple[str, ...] = ()
    """The layers that the task cannot do without. See `Model.supplier` for text that lacks one."""
    optional: tuple[str, ...] = ()
    """The layers that help the task if its training corpus has them. The model predicts them."""
    writes: tuple[str, ...] = ()
    """The layers that the task predicts."""
    layer: ClassVar[str]
    """The first of `writes`, which a training corpus must have.

    A task that writes only one layer may declare `layer` instead of `writes`.
    """
    options: ClassVar[tuple[type[TypedOptions], ...]] = ()
    """The task's training options."""
    settings: TypedOptions = TypedOptions()
    """The task's options for predicting. They are not saved."""
    transliterator: Any = None
    """The transliterator that `through` gave the task, if any."""
    learns_from_predictions: ClassVar[bool] = False
    """Whether recipes train the task on predicted, rather than gold, labels of `requires`.

    Training then meets the errors that the earlier tasks make on new text.
    """

    def __init_subclass__(cls) -> None:
        if "writes" in vars(cls):
            cls.layer = cls.writes[0]
        elif "layer" in vars(cls):
            cls.writes = (cls.layer,)

    def narrow(self, **declarations: tuple[str, ...]) -> None:
        """Override the class's `requires`, `optional` or `writes` with these `declarations`.

        Call this only while the task is being constructed.
        """
        vars(self).update(declarations)

    @classmethod
    @abstractmethod
    def train(cls, training_set: TrainingSet, base: Self | None) -> Self:
        """Give a new task, learned from `training_set`: from scratch, or by adapting `base`."""

    @abstractmethod
    def predict(self, batch: Batch) -> None:
        """Label the words of `batch`, and store each layer of `writes` in `batch.found`."""

    @abstractmethod
    def to_parts(self) -> tuple[dict[str, Any], Arrays]:
        """Give the task's part of a model file: JSON, with `labels` and `options`, and arrays."""

    @classmethod
    @abstractmethod
    def from_parts(cls, meta: Mapping[str, Any], arrays: Arrays, keys: TextKeys) -> Self:
        """Rebuild a task from the `meta` and `arrays` that `to_parts` gave.

        `keys` is the version of the text keys that the task was trained with.
        """

    @property
    @abstractmethod
    def labels(self) -> tuple[str, ...]: ...

    @classmethod
    def labels_in(cls, meta: Mapping[str, Any]) -> tuple[str, ...]:
        """Give a saved task's `labels` from `meta`, its JSON, without loading any weights."""
        return tuple(meta["labels"])

    @classmethod
    def option_names(cls) -> list[str]:
        return [name for options in cls.options for name in options.names()]

    @classmethod
    def setting_names(cls) -> tuple[str, ...]:
        """The options that `configured` takes."""
        return cls.settings.names()

    def configured(self, options: Mapping[str, Any]) -> Self:
        """Give a copy with other settings. `options` maps some of `setting_names` to values."""
        return self

    def through(self, transliterator: Any) -> Self:
        """Give a copy that reads roman words as `transliterator` writes them in its own script."""
        raise IndicHmmError(f"The {self.name} cannot read words through a transliterator.")

    def compacted(self, is_common: Callable[[str], bool]) -> Self:
        """Give a smaller copy, whose word tables keep only the words that `is_common` accepts."""
        return self

    @classmethod
    def scored_layers(cls) -> list[Layer]:
        """Give the written layers to evaluate: not those, like UPOS, that follow from another."""
        first = LAYERS[cls.layer]
        layers = (LAYERS[name] for name in cls.writes if name not in first.substitutes)
        return [layer for layer in layers if not layer.describes]

    @property
    def tagset(self) -> str | None:
        """The name of the tagset that the task writes or reads, if that is a known tagset."""
        return None

    def knows(self, words: Sequence[str]) -> list[bool]:
        """Say for each of `words` whether it had a label in training."""
        return [False] * len(words)


TaskClass = TypeVar("TaskClass", bound=type[Task])

TASKS: dict[str, type[Task]] = {}
"""The registered task classes by name, in the order in which they run."""


def register_task(task: TaskClass) -> TaskClass:
    """Let models have the class `task`. It runs after the tasks that are already registered."""
    TASKS[task.name] = task
    return task


def tasks_writing(layers: Collection[str]) -> list[str]:
    """Name the registered tasks that predict any of `layers`, in the order in which they run."""
    return [name for name, task in TASKS.items() if not set(task.writes).isdisjoint(layers)]


def with_substitutes(layers: Iterable[str]) -> tuple[str, ...]:
    """Give `layers`, each followed by the layers that can stand in for it."""
    return tuple(name for layer in layers for name in (layer, *LAYERS[layer].substitutes))
