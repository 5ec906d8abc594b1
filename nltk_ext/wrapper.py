"""What all our NLTK classes share: loading, saving and checking input."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, ClassVar, Self, TypeVar

from spacy_indic_hmm.corpus import Labels, Sentence, has_layer
from spacy_indic_hmm.corpus.bio import split_pairs
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.options import DECODING, refuse_unknown
from spacy_indic_hmm.files import StrPath
from spacy_indic_hmm.model import Model, storage, training
from spacy_indic_hmm.model.annotator import Annotator
from spacy_indic_hmm.model.sharing import load_shared
from spacy_indic_hmm.routing.opening import open_named
from spacy_indic_hmm.routing.router import CHOICES
from spacy_indic_hmm.tasks import Task
from spacy_indic_hmm.tasks.tags.lexicon_files import LexiconSource, read_lexicon

T = TypeVar("T")
Tokens = Iterable[str | tuple[str, str | None]]

BATCH = 256


class Wrapper:
    """Wraps one task of a model. A wrapper is immutable, so threads may share it."""

    task: ClassVar[type[Task]]

    def __init__(self, model: Annotator) -> None:
        """Wrap `model`, which must have this class's task. Users call `load` or `train` instead."""
        if not isinstance(model, Annotator):
            name = type(self).__name__
            raise IndicHmmError(f'Use {name}.load("hi_en") or {name}.train(sentences).')
        self.model = model
        self._own = model.only([self.task.name])

    @property
    def _task(self) -> Any:
        """The task itself, which "auto" cannot give."""
        return self.model.need(self.task)

    @classmethod
    def load(cls, name: StrPath, **options: Any) -> Self:
        """Load the bundled model or the model file `name`, or "auto" for a model for each sentence.

        `options` may set `decoder` or `beam`, in place of the model's own settings. With "auto",
        they may also set `languages`, `commercial` and `detector`.
        """
        choices = {key: options.pop(key) for key in CHOICES if key in options}
        wrapper = cls(open_named(name, choices, load_shared))
        return wrapper.with_decoding(**options) if options else wrapper

    @classmethod
    def _trained(cls, sentences: list[Sentence], options: dict[str, Any]) -> Self:
        """Train the task, and the tasks that predict its inputs. `base` may be a wrapper."""
        if isinstance(base := options.get("base"), Wrapper):
            options = options | {"base": base.one_model()}
        tasks = training.with_helpers(cls.task, sentences)
        if "upos" in cls.task.requires and not options.get("base") and has_layer(sentences, "tags"):
            tasks.append("tagger")
        return cls(training.train(sentences, tasks=tasks, **options))

    def save(self, path: StrPath) -> None:
        """Write the model to the file `path`, with any other tasks that the model came with."""
        storage.save(self.one_model(), path)

    def one_model(self) -> Model:
        """Give the model, or raise an error if it is "auto", which stands for many."""
        self.model.need(self.task)
        assert isinstance(self.model, Model)
        return self.model

    def with_decoding(self, **decoding: Any) -> Self:
        """Give a copy with the options in `decoding`, which may be `decoder` and `beam`."""
        refuse_unknown(decoding, DECODING)
        return type(self)(self.model.with_options(**decoding))

    @property
    def labels(self) -> tuple[str, ...]:
        return self.model.labels_of(self.task)

    @property
    def card(self) -> dict[str, Any]:
        return self.model.card

    def __reduce__(self) -> tuple[type[Self], tuple[Annotator]]:
        return type(self), (self.model,)

    def __repr__(self) -> str:
        name = self.card.get("name") or self._task.to_parts()[0]["options"].get("method")
        return f"<{type(self).__name__} {name or 'trained'}: {len(self.labels)} labels>"


class ListKeeper(Wrapper):
    """A wrapper whose task can take a user's word list, which fixes the labels of listed words."""

    @classmethod
    def load(cls, name: StrPath, *, lexicon: LexiconSource | None = None, **options: Any) -> Self:
        """Load the bundled model or the model file `name`.

        `lexicon` is a word list, as in `with_lexicon`. `options` are as for `Wrapper.load`.
        """
        wrapper = super().load(name, **options)
        return wrapper.with_lexicon(lexicon) if lexicon else wrapper

    def with_lexicon(self, lexicon: LexiconSource) -> Self:
        """Give a copy that labels the words and phrases in `lexicon` as listed there.

        `lexicon` is a file, or a dict such as {"surf excel": "ORG"}. `save` stores it in the model.
        """
        return type(self)(self.model.with_options(lexicon=read_lexicon(lexicon)))


def as_list(items: Iterable[T], wanted: str = "a list of tokens") -> list[T]:
    """Give `items` as a list, but refuse a string. `wanted` tells the error what was expected."""
    if type(items) is list:
        return items.copy()
    if isinstance(items, str | bytes):
        raise IndicHmmError(
            f"Expected {wanted}, but got the string {items!r:.40}. "
            "Split text with nltk_ext.word_tokenize first."
        )
    if not isinstance(items, Iterable):
        raise IndicHmmError(f"Expected {wanted}, but got {items!r:.40}.")
    return list(items)


def batches(sentences: Iterable[Iterable[T]]) -> Iterator[list[list[T]]]:
    """Group `sentences` into lists of at most `BATCH`, with each sentence as a list."""
    remaining = iter(sentences)  # A string gives its characters, which `as_list` refuses.
    while batch := [s if type(s) is list else as_list(s) for s in islice(remaining, BATCH)]:
        yield batch


def unzip(pairs: Iterable[Any], label: str = "tag") -> tuple[list[str], Labels]:
    """Split one sentence's (word, label) `pairs` into its words and its labels.

    An empty label becomes None. `label` is what an error message calls the labels.
    """
    items = pairs if type(pairs) is list else as_list(pairs, f"a list of (word, {label}) pairs")
    try:
        if not {str, dict} & set(map(type, items)):
            return [word for word, _ in items], [value or None for _, value in items]
    except (TypeError, ValueError):
        pass
    raise IndicHmmError(f"Expected a sentence of (word, {label}) pairs, but got {items!r:.60}.")


def words_and_tags(sentences: list[list[Any]]) -> tuple[list[list[str]], list[Labels] | None]:
    """Give the words and the tags of `sentences`, which hold words or (word, tag) pairs.

    The tags are None if every sentence holds plain words.
    """
    for one in sentences:
        if one and not isinstance(one[0], str):
            return split_pairs(sentences, _as_pairs)[1:]
    return sentences, None


def _as_pairs(sentence: list[Any]) -> list[Any]:
    """Check a sentence that is not simply (word, tag) tuples, and pair its bare words with None."""
    return list(
        zip(*unzip([(x, None) if isinstance(x, str) else x for x in sentence]), strict=True)
    )


def unzip_all(sentences: Iterable[Any], label: str = "tag") -> list[tuple[list[str], Labels]]:
    """Apply `unzip` to each of `sentences`. `label` is what an error message calls the labels."""
    return [unzip(s, label) for s in as_list(sentences, f"sentences of (word, {label}) pairs")]
