"""One cell of a grid: a system trained on one part of a corpus, and measured on another."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any, Literal

from spacy_indic_hmm.chunk_encodings import encoding_name
from spacy_indic_hmm.corpus import LAYERS, Sentence, SpanLayer, chunks, layer_of
from spacy_indic_hmm.corpus.layers.matches import label_matches, weighted_f1
from spacy_indic_hmm.corpus.layers.outcomes import Outcome
from spacy_indic_hmm.estimators.column import Column
from spacy_indic_hmm.estimators.options import choose, refuse_unknown
from spacy_indic_hmm.estimators.vectors.word_vectors import WordVectors
from spacy_indic_hmm.evaluation import scores
from spacy_indic_hmm.evaluation.results import outcomes_of
from spacy_indic_hmm.experiments.classifier import CLASSIFIERS, ClassifierTagger
from spacy_indic_hmm.experiments.corpora import evenly
from spacy_indic_hmm.model import Model
from spacy_indic_hmm.model.training import check_options, train, with_helpers
from spacy_indic_hmm.tasks import TASKS, Chunker, Task
from spacy_indic_hmm.toml_files import TomlTable

Measure = Callable[[str], float | None]
"""A function from the name of a measure, such as "F1", to its value."""
System = Callable[[Sequence[Sentence]], Measure]

_TRAINING = "training "
_AS = " as "
_WORD_MEASURES = ("accuracy", "known", "unknown", "weighted F1")
_CHUNK_MEASURES = ("accuracy", "precision", "recall", "F1")


class Setting(TomlTable):
    """The options of a run that the experiment handles itself, and does not pass to a task."""

    sentences: int | None = None
    languages: Literal["given", "predicted", "none"] = "given"
    vectors: bool = False
    classifier: str = ""


class Trial:
    """Trains the task `name` with `options`, and scores it by `measures`, such as "accuracy".

    The arguments are checked at once, so that a mistake late in a long config is found before any
    training.
    """

    def __init__(self, name: str, options: Mapping[str, Any], measures: Sequence[str]) -> None:
        own = Setting.model_fields
        check_options([name], options, own)
        self._task, self._measures = TASKS[name], measures
        self._options = {key: value for key, value in options.items() if key not in own}
        self.setting = Setting.of({key: value for key, value in options.items() if key in own})
        for typed in self._task.options:
            typed().updated(self._options)
        if self.setting.classifier:
            choose("classifier", self.setting.classifier, CLASSIFIERS)
            choose("The layer of a classifier", self._task.layer, ("tags",))
            refuse_unknown(self._options, ("seed", *own))
        for measure in measures:
            self._check_measure(measure.removeprefix(_TRAINING))

    def _check_measure(self, name: str) -> None:
        is_spans = isinstance(LAYERS[self._task.layer], SpanLayer)
        if issubclass(self._task, Chunker) and name.startswith(f"accuracy{_AS}"):
            encoding_name(name.partition(_AS)[2])
        else:
            choose(
                f"A measure of a {self._task.name}",
                name,
                _CHUNK_MEASURES if is_spans else _WORD_MEASURES,
            )

    def run(
        self, training: list[Sentence], test: list[Sentence], vectors: WordVectors | None
    ) -> dict[str, float | None]:
        """Train on the sentences `training`, and give each measure's value on the sentences `test`.

        `vectors` are word vectors to train with, or None. A measure such as "training accuracy" is
        taken on a sample of the training sentences instead.
        """
        if self.setting.sentences is not None:
            training = evenly(training, self.setting.sentences)
        system = self._train(training, vectors)
        held_out = system(test)
        seen = cache(lambda: system(evenly(training, min(len(test), len(training)))))
        return {
            name: (seen() if name.startswith(_TRAINING) else held_out)(name.removeprefix(_TRAINING))
            for name in self._measures
        }

    def _train(self, training: list[Sentence], vectors: WordVectors | None) -> System:
        given = self.setting.languages == "given"
        if self.setting.languages == "none":
            training = [replace(sentence, langs=None) for sentence in training]
        if self.setting.classifier:
            seed = self._options.get("seed", 0)
            tagger = ClassifierTagger.train(training, self.setting.classifier, vectors, seed)
            return lambda test: partial(_measure, _classified(tagger, test, given))
        model = train(
            training, tasks=with_helpers(self._task, training), unlabelled=vectors, **self._options
        )
        task = model[self._task.name]
        if isinstance(task, Chunker):
            return partial(_chunked, task)
        hints = task.optional if given else ()
        return lambda test: partial(_measure, _labelled(model, task, test, hints))


def _labelled(model: Model, task: Task, test: Sequence[Sentence], hints: Sequence[str]) -> Outcome:
    found = outcomes_of(model, task, test, partial(layer_of, test), hints)
    return found.get(LAYERS[task.layer].title) or Outcome([], [], [])


def _classified(tagger: ClassifierTagger, test: Sequence[Sentence], given: bool) -> Outcome:
    words = [sentence.words for sentence in test]
    found = tagger.label(words, [sentence.langs for sentence in test] if given else None)
    return Outcome(words, layer_of(test, "tags"), found).with_known(tagger.knows)


def _measure(outcome: Outcome, name: str) -> float | None:
    if name in ("precision", "recall", "F1"):
        return float(getattr(outcome.overall, name.lower()))
    if name == "weighted F1":
        return weighted_f1(label_matches(outcome.confusion).values())
    matches = outcome.overall if name == "accuracy" else outcome.among(known=name == "known")
    return matches.recall if matches.gold else None


def _chunked(chunker: Chunker, test: Sequence[Sentence]) -> Measure:
    """Score `chunker` on `test`. Token accuracy ignores any POS tag in the chunker's states."""
    test = [sentence for sentence in test if any(sentence.chunks or ())]
    scheme, bio = chunker.scheme, layer_of(test, "chunks")
    found = chunker.decode([s.words for s in test], Column.of_rows(layer_of(test, "tags"))).rows()
    wanted, spans = list(map(chunks.decode, bio)), list(map(chunks.decode, found))

    def spelt(layer: list[list[chunks.Chunk]], **changes: Any) -> list[list[str]]:
        return list(map(scheme.updated(changes).spell, layer, map(len, bio)))

    matches = cache(lambda: scores.chunk_score(spelt(wanted, chunk_encoding="bio"), found))

    def measure(name: str) -> float:
        if not name.startswith("accuracy"):
            return float(getattr(matches(), name.lower()))
        encoding = name.partition(_AS)[2] or None
        predicted = spelt(spans, chunk_encoding=encoding) if encoding else found
        return scores.accuracy(spelt(wanted, chunk_encoding=encoding), predicted)

    return measure
