"""The contract that every task keeps. docs/development.md shows how to add one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self, TypeVar

from spacy_indic_hmm.archive import Arrays
from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.corpus.layers import Rows
from spacy_indic_hmm.estimators.options import TypedOptions
from spacy_indic_hmm.estimators.vectors.word_vectors import WordVectors
from spacy_indic_hmm.tasks.batch import Batch
from spacy_indic_hmm.text.keys import LATEST, TextKeys


@dataclass(frozen=True)
class Lesson:
    """All that a task learns from."""

    sentences: Sequence[Sentence]
    """Where only a choice of labels is known for a word, its label is a frozenset of them."""
    options: Mapping[str, Any]
    """As the user gave them. They may include those of other tasks."""
    keys: TextKeys = LATEST
    vectors: WordVectors | None = None
    earlier: Mapping[str, Callable[[Batch], None]] = field(default_factory=dict)
    """By layer: what predicts it, among the tasks that run before this one."""

    @property
    def words(self) -> list[list[str]]:
        return [sentence.words for sentence in self.sentences]

    def predicted(self, layer: str, gold: Rows) -> Batch:
        """Let an earlier task fill the gaps in a layer."""
        batch = Batch(self.words, {layer: gold}, wanted=[layer])
        self.earlier[layer](batch)
        return batch


class Task(ABC):
    """Learns one layer, and predicts it. A task is immutable, so threads may share it."""

    name: ClassVar[str]
    layer: ClassVar[str]
    """The layer that it learns and predicts."""
    reads: ClassVar[tuple[str, ...]] = ()
    """Layers that it cannot do without: the caller gives them, or runs the tasks that do."""
    finds_tags: ClassVar[bool] = False
    """Whether words that come to it without tags get them from the model's standby tagger."""
    can_use: ClassVar[tuple[str, ...]] = ()
    """Layers that help it, if it was trained with them. A model predicts those that are missing."""
    options: ClassVar[tuple[type[TypedOptions], ...]] = ()
    """Its options in training."""
    settings: TypedOptions = TypedOptions()
    """Its options in use. They are not saved."""

    @classmethod
    @abstractmethod
    def train(cls, lesson: Lesson, base: Self | None) -> Self:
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

    @property
    def writes(self) -> tuple[str, ...]:
        return (self.layer,)

    @property
    def needs(self) -> tuple[str, ...]:
        """`reads`, unless it was trained without them."""
        return self.reads

    @property
    def uses(self) -> tuple[str, ...]:
        """Those of `can_use` that it was trained with."""
        return ()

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
