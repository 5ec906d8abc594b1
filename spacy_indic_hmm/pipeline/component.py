"""What our spaCy components share: running, training and saving their model."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cache, partial
from itertools import takewhile
from pathlib import Path
from typing import Any, ClassVar, Self

from spacy.language import Language
from spacy.training import Example
from spacy.util import load_config

from spacy_indic_hmm.corpus import LAYERS
from spacy_indic_hmm.corpus.docs import from_doc
from spacy_indic_hmm.corpus.sentence import has_layer_or_substitute
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.files import atomic_write
from spacy_indic_hmm.model import Model, bundled, storage, training
from spacy_indic_hmm.pipeline.batch import DocLayers
from spacy_indic_hmm.pipeline.glossary import explain_labels
from spacy_indic_hmm.pipeline.licences import record_licence
from spacy_indic_hmm.pipeline.settings import ComponentConfig
from spacy_indic_hmm.pipeline.table_pipe import TablePipe
from spacy_indic_hmm.pipeline.token_table import TokenTable
from spacy_indic_hmm.tasks import Batch, Task

_STREAMED_SAMPLE = 100
"""With `max_epochs = -1`, spaCy gives `initialize` no more examples than this."""


class Component(ComponentConfig, TablePipe):
    """Runs one task on Docs. A subclass names its `task`, and also inherits that task's config.

    `nlp` is the pipeline, `name` is the component's name in it, and `settings` are the values of
    the config's fields. This is not a `TrainablePipe`: all training happens in `initialize`, and
    there is no `update`.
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
        explain_labels()
        record_licence(nlp.meta, name, self._pretrained_card().get("licence"))

    @property
    def hmm(self) -> Model:
        """The model. It is loaded on first use, since `from_disk` or training may yet replace it.

        Not named `model`, which spaCy reads as soon as a component is added.
        """
        if self._model is None:
            self.hmm = storage.load(self._pretrained() or self._refuse_language(), [self.task.name])
        assert self._model is not None
        return self._model

    @hmm.setter
    def hmm(self, model: Model) -> None:
        self._model = model = self.configured(self._with_supplier(model).only([self.task.name]))
        keeps_own = not getattr(self, "overwrite", True)
        own = model[self.task.name]
        given = model.inputs([*own.optional, *own.writes * keeps_own])
        self._layers = DocLayers(given, model.writes, self.names)

    def _with_supplier(self, model: Model) -> Model:
        """Let `model` fall back on a bundled tagger's UPOS for Docs that have no tags.

        A saved component holds no tagger of its own. A task that was trained on its corpus's own
        tagset cannot use UPOS, so it gets no fallback.
        """
        name = self.pretrained or self.base or bundled.for_language(self.lang or "", "tagger")
        is_readable = "tags" not in model.need(self.task).requires
        if model.supplier or not is_readable or name not in bundled.names():
            return model
        return replace(model, supplier=cache(partial(storage.load_predicting, name)))

    def configured(self, model: Model) -> Model:
        """Give a copy of `model` with this component's run-time settings applied."""
        return model.with_options(**self._settings(set(self.task.setting_names()) - {"lexicon"}))

    @property
    def labels(self) -> tuple[str, ...]:
        """The labels that the component can predict.

        spaCy reads this before `from_disk`, so it must not load a model, or fail if the model's
        file is missing.
        """
        if self._model:
            return self._model[self.task.name].labels
        tasks = self._pretrained_card().get("tasks", {})
        return tuple(tasks[self.task.name]["labels"]) if self.task.name in tasks else ()

    @property
    def card(self) -> dict[str, Any]:
        """The model's card. Reading it loads no weights."""
        return self._model.card if self._model else self._pretrained_card()

    def _pretrained_card(self) -> dict[str, Any]:
        try:
            return storage.describe(self._pretrained() or "")
        except IndicHmmError:
            return {}

    def annotate(self, table: TokenTable) -> Batch:
        model = self.hmm  # Loading the model also sets `_layers`.
        model.annotate(batch := self._layers.read(table))
        self._layers.write(table, batch)
        return batch

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        """Score the predictions in `examples` with the `scorer` setting, or else `own_scores`.

        `kwargs` are spaCy's scorer settings, and are passed on.
        """
        scores: dict[str, Any] = (self.scorer or self.own_scores)(examples, **kwargs)
        return scores

    def own_scores(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        """Give the default scores for `examples`. spaCy's scorer settings `kwargs` are unused."""
        return {}

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Train the model on the reference Docs of the examples that `get_examples` returns.

        If the pipeline `nlp` is given, its `max_epochs` is checked, and the model's licence is
        recorded in its meta.
        """
        references = [example.reference for example in get_examples()]
        sentences = [sentence for doc in references for sentence in from_doc(doc, self.names)]
        title = LAYERS[self.task.layer].title
        if not has_layer_or_substitute(sentences, self.task.layer):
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
        shared = set(training.MODEL_OPTIONS) - {"lexicon"}
        options = self._settings([*self.task.option_names(), *shared])
        tasks = training.with_helpers(self.task, sentences)
        self.hmm = training.train(sentences, tasks=tasks, **options)
        if nlp:
            record_licence(nlp.meta, self.name, self.hmm.card.get("licence"))

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """Serialize the model. `exclude` is part of spaCy's interface, and is ignored.

        A bundled model is embedded too, so that a saved pipeline does not depend on the models of
        our next release.
        """
        return storage.to_bytes(self.hmm) if self._has_model() else b""

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        """Load the model from `bytes_data`, as `to_bytes` gave it. `exclude` is ignored."""
        if bytes_data:
            self.hmm = storage.from_bytes(bytes_data, f"The saved model of {self.name}")
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """Save the model in the component's folder `path`. `exclude` is ignored."""
        with atomic_write(Path(path) / storage.PIPELINE_FILE) as file:
            if self._has_model():
                file.write(storage.to_bytes(self.hmm, _saved_helpers(self.hmm, Path(path))))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        """Load the model from the component's folder `path`. `exclude` is ignored."""
        file = storage.locate(Path(path) / storage.PIPELINE_FILE)
        # An empty file is an untrained component, unless there was a model to be saved.
        if file.stat().st_size or self._pretrained():
            self.hmm = storage.load(file)
        return self

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        self._model = self._model and self._with_supplier(self._model)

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
    """Find the helper tasks of `model` that earlier components of the pipeline have just saved.

    A helper is a task whose output the model uses, such as the tagger's language identifier. The
    result maps each such task to the name of the component that saved it.
    """
    config = folder.parent / "config.cfg"
    names = load_config(config)["nlp"]["pipeline"] if model.helpers and config.is_file() else []
    return {
        helper: name
        for name in takewhile(folder.name.__ne__, names if folder.name in names else ())
        for helper in model.helpers
        if storage.holds(folder.parent / name / storage.PIPELINE_FILE, model[helper])
    }
