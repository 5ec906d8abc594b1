"""What spaCy, NLTK and the command line need of a model, or of the router over many models."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, repeat
from typing import Any, Self, TypeVar

from spacy_indic_hmm.corpus import LAYERS, Labels, Sentence
from spacy_indic_hmm.corpus.sentence import set_layer
from spacy_indic_hmm.tasks import Batch, Task, with_substitutes

T = TypeVar("T", bound=Task)


class Annotator(ABC):
    """Predicts some layers. Its methods give changed copies. Iterating gives its tasks' names."""

    card: dict[str, Any]

    @abstractmethod
    def __iter__(self) -> Iterator[str]: ...

    @abstractmethod
    def declarations(self) -> Iterable[Task | type[Task]]:
        """Give the tasks, or else their classes, which say what each task requires and writes."""

    @property
    @abstractmethod
    def writes(self) -> list[str]:
        """The layers that `label` fills."""

    @property
    @abstractmethod
    def tagset(self) -> str | None:
        """The tagset of the tagger's own tags, if there is one and it is known."""

    @abstractmethod
    def labels_of(self, kind: type[Task]) -> tuple[str, ...]:
        """Give the labels that the task of the class `kind` can predict."""

    @abstractmethod
    def need(self, kind: type[T]) -> T:
        """Give the task of the class `kind`, or raise an error that says why there is none."""

    @abstractmethod
    def only(self, names: Collection[str]) -> Self:
        """Keep only the layers of the tasks in `names`."""

    @abstractmethod
    def predicting(self, layer: str) -> "Annotator | None":
        """Give the tasks needed to predict `layer`, even if they were left out."""

    @abstractmethod
    def with_options(self, **options: Any) -> Self:
        """Give a copy with each of `options`, such as `beam`, set on the tasks that take it.

        An option that is None or False is ignored.
        """

    @abstractmethod
    def annotate(self, batch: Batch) -> None:
        """Run each task once on `batch`. spaCy, NLTK and the command line all label this way."""

    @abstractmethod
    def confidence_in(self, batch: Batch, tags: list[Labels]) -> list[list[float]]:
        """Give the posterior probability of the tag that each word of `batch` has in `tags`."""

    def label(
        self,
        sentences: Sequence[Sentence],
        keep: Collection[str] = ("langs",),
        sizes: list[int] | None = None,
    ) -> None:
        """Predict the layers for `sentences`, and store them there.

        Existing labels are overwritten, except in the layers named in `keep`. `sizes` has the
        number of sentences in each text, if the sentences are not texts of their own.
        """
        batch = self.batch_of(sentences, keep)
        batch.sizes = sizes
        self.annotate(batch)
        writes = self.writes
        for name, layer in LAYERS.items():
            if name in writes or layer.describes in writes:
                set_layer(sentences, name, batch.rows(name) if name in writes else repeat(None))
        if batch.varieties and batch.sentence_languages:
            of_texts = chain.from_iterable(map(repeat, batch.varieties, sizes or repeat(1)))
            for one, own, text in zip(sentences, batch.sentence_languages, of_texts, strict=True):
                one.language, one.text_language = own, text[0]

    def inputs(self, keep: Collection[str]) -> list[str]:
        """Name the layers that are taken from the caller.

        These are the layers in `keep` that a task writes, and the required layers, with their
        substitutes, that no task writes.
        """
        written = {layer for task in self.declarations() for layer in task.writes}
        read = {x for task in self.declarations() for x in with_substitutes(task.requires)}
        layers = (read - written) | written.intersection(keep)
        return [name for name, layer in LAYERS.items() if name in layers and not layer.describes]

    def batch_of(self, sentences: Sequence[Sentence], keep: Collection[str]) -> Batch:
        """Make a batch of `sentences`, with their labels in the layers `inputs(keep)` as given.

        `keep` names the predicted layers whose existing labels must stay.
        """
        given = {layer: [one.get(layer) for one in sentences] for layer in self.inputs(keep)}
        return Batch([s.words for s in sentences], {k: v for k, v in given.items() if any(v)})
