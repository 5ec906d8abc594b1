"""What all our NLTK classes share: loading, saving and checking input."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, ClassVar, Self, TypeVar

from spacy_indic_hmm.corpus import Labels, Sentence, has_layer
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.options import DECODING, refuse_unknown
from spacy_indic_hmm.files import StrPath
from spacy_indic_hmm.model import Model, storage, training
from spacy_indic_hmm.tasks import Task
from spacy_indic_hmm.tasks.tags.lexicon_files import LexiconSource, read_lexicon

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
        wrapper = cls(storage.load(name))
        return wrapper.with_decoding(**decoding) if decoding else wrapper

    @classmethod
    def _trained(cls, sentences: list[Sentence], options: dict[str, Any]) -> Self:
        """Train the task, and any whose layers it can use. `base` may be a loaded wrapper."""
        if isinstance(base := options.get("base"), Wrapper):
            options = options | {"base": base.model}
        tasks = training.with_helpers(cls.task, sentences)
        if "upos" in cls.task.requires and not options.get("base") and has_layer(sentences, "tags"):
            tasks.append("tagger")
        return cls(training.train(sentences, tasks=tasks, **options))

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
        return f"<{type(self).__name__} {name or 'trained'}: {len(self.labels)} labels>"


class ListKeeper(Wrapper):
    """A task that keeps to a user's word list."""

    @classmethod
    def load(cls, name: StrPath, *, lexicon: LexiconSource | None = None, **decoding: Any) -> Self:
        """Open a bundled model or a file, perhaps with a word list, `decoder` or `beam`."""
        wrapper = super().load(name, **decoding)
        return wrapper.with_lexicon(lexicon) if lexicon else wrapper

    def with_lexicon(self, lexicon: LexiconSource) -> Self:
        """A copy that keeps to a word list, such as {"surf excel": "ORG"}, and saves it."""
        return type(self)(self.model.with_options(lexicon=read_lexicon(lexicon)))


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


def words_and_tags(sentences: list[list[Any]]) -> tuple[list[list[str]], list[Labels] | None]:
    """Take sentences of words, or of (word, tag) pairs."""
    if all(not one or isinstance(one[0], str) for one in sentences):
        return sentences, None
    pairs = [unzip([(x, None) if isinstance(x, str) else x for x in one]) for one in sentences]
    return [words for words, _ in pairs], [tags for _, tags in pairs]


def unzip_all(sentences: Iterable[Any], label: str = "tag") -> list[tuple[list[str], Labels]]:
    return [unzip(s, label) for s in as_list(sentences, f"sentences of (word, {label}) pairs")]
