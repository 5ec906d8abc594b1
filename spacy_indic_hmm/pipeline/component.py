"""What our spaCy components share: running, training and saving their model."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice, takewhile
from pathlib import Path
from typing import Any, ClassVar, Self

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import load_config

from spacy_indic_hmm.corpus import LAYERS, has_layer
from spacy_indic_hmm.corpus.docs import Names, from_doc
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.files import atomic_write
from spacy_indic_hmm.model import Model, bundled, storage, training
from spacy_indic_hmm.pipeline.batch import DocBatch
from spacy_indic_hmm.pipeline.settings import ComponentConfig
from spacy_indic_hmm.tasks import Task

_STREAMED_SAMPLE = 100
"""With `max_epochs = -1`, spaCy gives `initialize` no more examples than this."""


class Component(ComponentConfig, Pipe):
    """Runs one task on Docs. A subclass names its `task`, and also inherits that task's config.

    It is no `TrainablePipe`: it learns wholly in `initialize`, and has no `update`.
    """

    task: ClassVar[type[Task]]

    def __init__(self, nlp: Language, name: str, **settings: Any) -> None:
        super().__init__(nlp, name, **settings)
        self.vocab, self.lang = nlp.vocab, nlp.lang
        del self.nlp  # A component must pickle, and be freed, without its pipeline.
        for options in () if self.base else self.task.options:
            options().updated(vars(self))
        self._model: Model | None = None
        self.register()

    def register(self) -> None:
        """Tell spaCy of our extensions."""

    @property
    def names(self) -> Names:
        """By layer: the extension or the key of `doc.spans` that the settings choose."""
        return {}

    @property
    def hmm(self) -> Model:
        """Loaded on first use, since `from_disk` or training may yet replace it.

        Not named `model`, which spaCy reads as soon as a component is added.
        """
        if self._model is None:
            self.hmm = storage.load(self._pretrained() or self._refuse_language(), [self.task.name])
        assert self._model is not None
        return self._model

    @hmm.setter
    def hmm(self, model: Model) -> None:
        self._model = model = self.configured(model.only([self.task.name]))
        keeps_own = not getattr(self, "overwrite", True)
        own = model[self.task.name]
        self._given = model.inputs([*own.uses, *own.writes * keeps_own])

    def configured(self, model: Model) -> Model:
        return model.with_options(**self._settings(set(self.task.setting_names()) - {"lexicon"}))

    @property
    def labels(self) -> tuple[str, ...]:
        """spaCy reads this before `from_disk`, so it must not load a model, nor miss its file."""
        if self._model:
            return self._model[self.task.name].labels
        try:
            return tuple(
                storage.describe(self._pretrained() or "")["tasks"][self.task.name]["labels"]
            )
        except (IndicHmmError, KeyError):
            return ()

    def __call__(self, doc: Doc) -> Doc:
        self.annotate([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        remaining = iter(stream)
        while docs := list(islice(remaining, batch_size)):
            try:
                self.annotate(docs)
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)
            else:
                yield from docs

    def annotate(self, docs: Sequence[Doc]) -> DocBatch:
        model = self.hmm
        placed = DocBatch(docs, self._given, self.names)
        model.annotate(placed.batch)
        placed.write(model.writes)
        return placed

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        references = [example.reference for example in get_examples()]
        sentences = [sentence for doc in references for sentence in from_doc(doc, self.names)]
        layer, title = self.task.layer, LAYERS[self.task.layer].title
        if not has_layer(sentences, layer) and not (
            layer == "tags" and has_layer(sentences, "upos")
        ):
            if [sentence.words for sentence in sentences] == [["x", "y", "z"]]:
                return  # spaCy's stand-in when there is no corpus.
            raise IndicHmmError(
                f"{self.name} has nothing to learn from: the examples have no {title}. "
                "Read the corpus with spacy_indic_hmm.Corpus.v1 or, to keep the component as it "
                "is, list it in [training] frozen_components."
            )
        streamed = nlp and nlp.config["training"]["max_epochs"] == -1
        if streamed and len(references) == _STREAMED_SAMPLE:
            raise IndicHmmError(
                f"With max_epochs = -1, spaCy shows {self.name} only {_STREAMED_SAMPLE} examples. "
                "Set max_epochs = 0."
            )
        options = self._settings([*self.task.option_names(), "base", "layer", "unlabelled"])
        tasks = training.with_helpers(self.task, sentences)
        self.hmm = training.train(sentences, tasks=tasks, **options)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """A bundled model is embedded too, so that the pipeline outlives our next release."""
        return storage.to_bytes(self.hmm) if self._has_model() else b""

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        if bytes_data:
            self.hmm = storage.from_bytes(bytes_data, f"The saved model of {self.name}")
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        with atomic_write(Path(path) / storage.PIPELINE_FILE) as file:
            if self._has_model():
                file.write(storage.to_bytes(self.hmm, _saved_helpers(self.hmm, Path(path))))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        file = storage.locate(Path(path) / storage.PIPELINE_FILE)
        # An empty file is an untrained component, unless there was a model to be saved.
        if file.stat().st_size or self._pretrained():
            self.hmm = storage.load(file)
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).__new__, (type(self),), {**vars(self), "name": self.name}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.name = state["name"]  # `Pipe` keeps this outside the instance's dict.
        self.register()

    def _settings(self, names: Iterable[str]) -> dict[str, Any]:
        return {name: vars(self)[name] for name in names if name in vars(self)}

    def _has_model(self) -> bool:
        return self._model is not None or self._pretrained() is not None

    def _pretrained(self) -> str | None:
        return self.pretrained or self.base or bundled.for_language(self.lang or "", self.task.name)

    def _refuse_language(self) -> str:
        raise IndicHmmError(
            f"{self.name} has no bundled model for the language {self.lang!r}. The bundled models "
            f"are {', '.join(bundled.names())}: name one, or a file, with config="
            f'{{"pretrained": ...}}. {storage.HOW_TO_TRAIN}'
        )


def _saved_helpers(model: Model, folder: Path) -> Mapping[str, str]:
    """Find the helpers that earlier components of the same pipeline have just saved."""
    config = folder.parent / "config.cfg"
    names = load_config(config)["nlp"]["pipeline"] if model.helpers and config.is_file() else []
    return {
        helper: name
        for name in takewhile(folder.name.__ne__, names if folder.name in names else ())
        for helper in model.helpers
        if storage.holds(folder.parent / name / storage.PIPELINE_FILE, model[helper])
    }
