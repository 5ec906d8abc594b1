"""One cell of a grid: a system trained on one part of a corpus, and measured on another."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

from spacy_indic_hmm.corpus import Sentence, chunks
from spacy_indic_hmm.estimators import options as common
from spacy_indic_hmm.estimators.vectors import WordVectors
from spacy_indic_hmm.evaluation import outcomes, scores
from spacy_indic_hmm.evaluation.experiments.config import Config
from spacy_indic_hmm.evaluation.experiments.corpora import evenly
from spacy_indic_hmm.evaluation.outcomes import Outcome
from spacy_indic_hmm.evaluation.targets import Target
from spacy_indic_hmm.tasks import chunk_scheme, task
from spacy_indic_hmm.tasks.chunker import Chunker
from spacy_indic_hmm.tasks.classifier import CLASSIFIERS, ClassifierTagger
from spacy_indic_hmm.tasks.model import TASKS
from spacy_indic_hmm.tasks.training import train

Measure = Callable[[str], float | None]
"""From the name of a measure to its value."""
System = Callable[[Sequence[Sentence]], Measure]

OWN_OPTIONS = ("sentences", "languages", "vectors", "classifier")
_TRAINING = "training "
_AS = " as "
_WORD_MEASURES = ("accuracy", "known", "unknown", "weighted F1")
_CHUNK_MEASURES = ("accuracy", "precision", "recall", "F1")


class Trial:
    """Everything is checked here, so that a slip late in a long config costs no time."""

    def __init__(self, name: str, options: Config, measures: Sequence[str]) -> None:
        common.choose("task", name, TASKS)
        self._task, self._measures = name, measures
        options.only(common.NAMES + chunk_scheme.NAMES * (name == "chunker") + OWN_OPTIONS)
        self._options = {k: v for k, v in options.items() if k not in OWN_OPTIONS}
        common.Options().updated({k: v for k, v in options.items() if k in common.NAMES})
        chunk_scheme.ChunkScheme().updated(
            {k: v for k, v in options.items() if k in chunk_scheme.NAMES}
        )
        self.uses_vectors = options.one("vectors", bool, False)
        self._size = options.one("sentences", int) if "sentences" in options else None
        self._languages = options.one("languages", str, "given")
        common.choose("languages", self._languages, ("given", "predicted", "none"))
        self._classifier = options.one("classifier", str, "")
        if self._classifier:
            common.choose("classifier", self._classifier, CLASSIFIERS)
            common.choose("The task of a classifier", name, ("tagger",))
            common.refuse_unknown(self._options, ("seed", *OWN_OPTIONS))
        for measure in measures:
            self._check_measure(measure.removeprefix(_TRAINING))

    def _check_measure(self, name: str) -> None:
        if self._task == "chunker" and name.startswith(f"accuracy{_AS}"):
            chunks.encoding_name(name.partition(_AS)[2])
        else:
            known = _CHUNK_MEASURES if self._task == "chunker" else _WORD_MEASURES
            common.choose(f"A measure of a {self._task}", name, known)

    def run(
        self, training: list[Sentence], test: list[Sentence], vectors: WordVectors | None
    ) -> dict[str, float | None]:
        if self._size is not None:
            training = evenly(training, self._size)
        system = self._train(training, vectors)
        held_out = system(test)
        seen = cache(lambda: system(evenly(training, min(len(test), len(training)))))
        return {
            name: (seen() if name.startswith(_TRAINING) else held_out)(name.removeprefix(_TRAINING))
            for name in self._measures
        }

    def _train(self, training: list[Sentence], vectors: WordVectors | None) -> System:
        given = self._languages == "given"
        if self._languages == "none":
            training = [replace(sentence, langs=None) for sentence in training]
        if self._classifier:
            seed = self._options.get("seed", 0)
            tagger = ClassifierTagger.train(training, self._classifier, vectors, seed)
            return lambda test: partial(_of_words, _classified(tagger, test, given))
        tasks = [self._task]
        if self._task == "tagger" and task.has_layer(training, "langs"):
            tasks.append("langid")
        model = train(training, tasks=tasks, unlabelled=vectors, **self._options)
        if model.chunker:
            return partial(_chunked, model.chunker)
        if model.tagger:
            tag = partial(outcomes.of_tagger, model.tagger, Target(), given_languages=given)
            return lambda test: partial(_of_words, tag(test))
        return lambda test: partial(_of_words, outcomes.of_languages(model.need("langid"), test))


def _classified(tagger: ClassifierTagger, test: Sequence[Sentence], given: bool) -> Outcome:
    words = [sentence.words for sentence in test]
    found = tagger.label(words, [sentence.langs for sentence in test] if given else None)
    return Outcome(words, task.layer(test, "tags"), found, list(map(tagger.knows, words)))


def _of_words(outcome: Outcome, name: str) -> float | None:
    if name == "weighted F1":
        return scores.weighted_f1(scores.label_matches(outcome.confusion).values())
    matches = outcome.overall if name == "accuracy" else outcome.among(known=name == "known")
    return matches.recall if matches.gold else None


def _chunked(chunker: Chunker, test: Sequence[Sentence]) -> Measure:
    """Token accuracy is of the chunk labels alone, without any POS that the states have."""
    test = [sentence for sentence in test if any(sentence.chunks or ())]
    scheme, bio = chunker.scheme, task.layer(test, "chunks")
    found = chunker.label([sentence.words for sentence in test], task.layer(test, "tags"))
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
