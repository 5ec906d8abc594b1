"""What the tagger, the language tagger and the chunker share: loading, saving, checking input."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, ClassVar, Self, TypeVar

from spacy_indic_hmm.corpus import Labels, Sentence
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.options import DECODING, refuse_unknown
from spacy_indic_hmm.files import StrPath
from spacy_indic_hmm.model import Model, storage, training
from spacy_indic_hmm.tasks import Task

T = TypeVar("T")

BATCH = 256


class Wrapper:
    """One task of a model. It never changes once it is made, so threads may share it."""

    task: ClassVar[type[Task]]

    def __init__(self, model: Model) -> None:
        """Use `load` or `train`."""
        if not isinstance(model, Model):
            name = type(self).__name__
            raise IndicHmmError(f'Use {name}.load("hi_en") or {name}.train(sentences).')
        self.model = model
        self._task = model.need(self.task)
        self._own = model.only([self.task.name])

    @classmethod
    def load(cls, name: StrPath, **decoding: Any) -> Self:
        """Open a bundled model or a file, perhaps with another `decoder` or `beam`."""
        return cls(storage.load(name)).with_decoding(**decoding)

    @classmethod
    def _trained(cls, sentences: list[Sentence], options: dict[str, Any]) -> Self:
        """Train the task, and any whose layers it can use. `base` may be a loaded wrapper."""
        if isinstance(base := options.get("base"), Wrapper):
            options = options | {"base": base.model}
        return cls(
            training.train(sentences, tasks=training.with_helpers(cls.task, sentences), **options)
        )

    def save(self, path: StrPath) -> None:
        """Write the model, with any other tasks that it came with."""
        storage.save(self.model, path)

    def with_decoding(self, **decoding: Any) -> Self:
        """A copy with another `decoder` or `beam`."""
        refuse_unknown(decoding, DECODING)
        return type(self)(self.model.with_options(**decoding))

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self._task.labels)

    @property
    def card(self) -> dict[str, Any]:
        return self.model.card

    def __reduce__(self) -> tuple[type[Self], tuple[Model]]:
        return type(self), (self.model,)

    def __repr__(self) -> str:
        name = self.card.get("name") or self._task.to_parts()[0]["options"].get("method")
        return f"<{type(self).__name__} {name}: {len(self.labels)} labels>"


def as_list(items: Iterable[T], wanted: str = "a list of tokens") -> list[T]:
    if isinstance(items, str | bytes):
        raise IndicHmmError(
            f"Expected {wanted}, but got the string {items!r:.40}. "
            "Split text with nltk_ext.word_tokenize first."
        )
    if not isinstance(items, Iterable):
        raise IndicHmmError(f"Expected {wanted}, but got {items!r:.40}.")
    return list(items)


def batches(sentences: Iterable[Iterable[T]]) -> Iterator[list[list[T]]]:
    remaining = iter(sentences)  # A string gives its characters, which `as_list` refuses.
    while batch := [s if type(s) is list else as_list(s) for s in islice(remaining, BATCH)]:
        yield batch


def unzip(pairs: Iterable[Any], label: str = "tag") -> tuple[list[str], Labels]:
    """The words and the labels of one sentence."""
    items = pairs if type(pairs) is list else as_list(pairs, f"a list of (word, {label}) pairs")
    try:
        if not {str, dict} & set(map(type, items)):
            return [word for word, _ in items], [value or None for _, value in items]
    except (TypeError, ValueError):
        pass
    raise IndicHmmError(f"Expected a sentence of (word, {label}) pairs, but got {items!r:.60}.")


def unzip_all(sentences: Iterable[Any], label: str = "tag") -> list[tuple[list[str], Labels]]:
    return [unzip(s, label) for s in as_list(sentences, f"sentences of (word, {label}) pairs")]
