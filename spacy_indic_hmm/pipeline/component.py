"""What our spaCy components share: finding, training and saving their model."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, ClassVar, Self

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.options import DECODING, NAMES, Options
from spacy_indic_hmm.files import atomic_write
from spacy_indic_hmm.pipeline.batch import Batch
from spacy_indic_hmm.tasks import chunk_scheme, storage, task, training
from spacy_indic_hmm.tasks.model import Model

_FILE = "model.hmm"
_TRAINING = (*NAMES, *chunk_scheme.NAMES, "layer", "unlabelled")
_STREAMED_SAMPLE = 100
"""With `max_epochs = -1`, spaCy gives `initialize` no more examples than this."""


class Component(Pipe):
    """Not a `TrainablePipe`: it learns wholly in `initialize`, and has no `update`."""

    task: ClassVar[str]
    layers: ClassVar[tuple[str, ...]]
    """The layers of which a training corpus must have one."""

    def __init__(self, vocab: Vocab, name: str, lang: str | None, cfg: dict[str, Any]) -> None:
        self.vocab, self.name, self.lang, self.cfg = vocab, name, lang, cfg
        if not cfg["base"]:
            Options().updated({option: cfg[option] for option in NAMES})
        self._model: Model | None = None
        self.register()

    def register(self) -> None:
        """Tell spaCy of our extensions."""

    @property
    def reads(self) -> tuple[int, ...]:
        """The token attributes that `annotate` needs besides the words."""
        return ()

    def read(self, doc: Doc) -> Iterable[Sentence]:
        """A reference Doc's sentences."""
        raise NotImplementedError

    def annotate(self, batch: Batch) -> None:
        raise NotImplementedError

    @property
    def hmm(self) -> Model:
        """Loaded on first use, since `from_disk` or training may yet replace it.

        Not named `model`, which spaCy reads as soon as a component is added.
        """
        if self._model is None:
            self.hmm = storage.load(self._pretrained() or self._refuse_language(), [self.task])
        assert self._model is not None
        return self._model

    @hmm.setter
    def hmm(self, model: Model) -> None:
        model.need(self.task)
        self._model = self.configured(model.only(self.task))

    def configured(self, model: Model) -> Model:
        return model.with_decoding(**{option: self.cfg[option] for option in DECODING})

    @property
    def labels(self) -> tuple[str, ...]:
        """spaCy reads this before `from_disk`, so it must not load a model, nor miss its file."""
        if self._model:
            return tuple(self._model.need(self.task).labels)
        try:
            states = storage.describe(self._pretrained() or "")["tasks"][self.task]["labels"]
        except (IndicHmmError, KeyError):
            return ()
        return chunk_scheme.phrase_labels(states) if self.task == "chunker" else tuple(states)

    def __call__(self, doc: Doc) -> Doc:
        self.annotate(Batch([doc], self.reads))
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        remaining = iter(stream)
        while docs := list(islice(remaining, batch_size)):
            try:
                self.annotate(Batch(docs, self.reads))
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)
            else:
                yield from docs

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        references = [example.reference for example in get_examples()]
        sentences = [sentence for doc in references for sentence in self.read(doc)]
        if not any(task.has_layer(sentences, layer) for layer in self.layers):
            if [sentence.words for sentence in sentences] == [["x", "y", "z"]]:
                return  # spaCy's stand-in when there is no corpus.
            raise IndicHmmError(
                f"{self.name} has nothing to learn from: the examples have no {self.layers[0]}. "
                "Read the corpus with spacy_indic_hmm.Corpus.v1 or, to keep the component as it "
                "is, list it in [training] frozen_components."
            )
        streamed = nlp and nlp.config["training"]["max_epochs"] == -1
        if streamed and len(references) == _STREAMED_SAMPLE:
            raise IndicHmmError(
                f"With max_epochs = -1, spaCy shows {self.name} only {_STREAMED_SAMPLE} examples. "
                "Set max_epochs = 0."
            )
        options = {name: self.cfg[name] for name in _TRAINING if name in self.cfg}
        tasks = self.tasks_to_train(sentences)
        self.hmm = training.train(sentences, tasks=tasks, base=self.cfg["base"], **options)

    def tasks_to_train(self, sentences: Sequence[Sentence]) -> list[str]:
        return [self.task]

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """A bundled model is embedded too, so that the pipeline outlives our next release."""
        return storage.to_bytes(self.hmm) if self._has_model() else b""

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        if bytes_data:
            self.hmm = storage.from_bytes(bytes_data, f"The saved model of {self.name}")
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        content = self.to_bytes()
        with atomic_write(Path(path) / _FILE) as file:
            file.write(content)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        file = storage.locate(Path(path) / _FILE)
        # An empty file is an untrained component, unless there was a model to be saved.
        if file.stat().st_size or self._pretrained():
            self.hmm = storage.load(file)
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.vocab, self.name, self.lang, self.cfg), vars(self)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)

    def _has_model(self) -> bool:
        return self._model is not None or self._pretrained() is not None

    def _pretrained(self) -> str | None:
        named: str | None = self.cfg["pretrained"] or self.cfg["base"]
        return named or storage.bundled_for(self.lang or "", self.task)

    def _refuse_language(self) -> str:
        raise IndicHmmError(
            f"{self.name} has no bundled model for the language {self.lang!r}. The bundled models "
            f"are {', '.join(storage.bundled_names())}: name one, or a file, with config="
            f'{{"pretrained": ...}}. {storage.HOW_TO_TRAIN}'
        )


def claim_extension(owner: Any, name: str, getter: partial[Any] | None = None, **more: Any) -> None:
    """Register an extension on Token, Span or Doc, but never take over one of the user's."""
    if not owner.has_extension(name):
        owner.set_extension(name, **({"getter": getter, **more} if getter else {"default": None}))
        return
    _, method, present, _ = owner.get_extension(name)
    if method or getattr(present, "func", present) is not (getter and getter.func):
        raise IndicHmmError(
            f"The extension {owner.__name__}._.{name} is already in use. "
            'Give the component another name for it, with config={"extension": ...}.'
        )
