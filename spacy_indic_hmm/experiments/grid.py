"""The grid experiment: each named run, at each combination of varied options, on each corpus."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import product, starmap
from pathlib import Path
from statistics import fmean
from typing import Any

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.vectors.word_vectors import WordVectors
from spacy_indic_hmm.evaluation.tables import Figure, Figures, percent
from spacy_indic_hmm.experiments.config import TABLE, Config, TableSettings, tables_in
from spacy_indic_hmm.experiments.corpora import SplitCorpus
from spacy_indic_hmm.experiments.trials import Trial
from spacy_indic_hmm.model.raw_text import read_vectors
from spacy_indic_hmm.progress import track
from spacy_indic_hmm.toml_files import OneOrMore

Scores = dict[str, float | None]


class GridSettings(TableSettings):
    """Each of `runs` is tried with each combination in `vary`, on top of `options`."""

    task: str = "tagger"
    options: dict[str, Any] = {}
    runs: dict[str, dict[str, Any]] = {}
    vary: dict[str, list[Any]] = {}
    measures: OneOrMore[str] = []
    by_fold: bool = False


def grid(config: Config, folder: Path) -> Iterator[Figures]:
    """Give the result rows of the grid in `config`, whose paths are relative to `folder`."""
    for table in list(starmap(_Grid, tables_in(config, GridSettings, folder))):
        yield from table.rows()


class _Grid:
    def __init__(self, settings: GridSettings, corpora: dict[str, SplitCorpus]) -> None:
        self._settings, self._title, self._corpora = settings, settings.title, corpora
        measures = settings.measures or ["accuracy"]
        self._trials = [
            (head, Trial(settings.task, own, measures)) for head, own in _runs(settings)
        ]
        if not self._corpora or not self._trials:
            raise IndicHmmError("The grid is empty. Name a corpus, and give each list a value.")
        lacking = [name for name, corpus in self._corpora.items() if not corpus.unlabelled]
        if lacking and any(trial.setting.vectors for _, trial in self._trials):
            raise IndicHmmError(f"vectors = true needs `unlabelled` text for {lacking[0]}.")

    def rows(self) -> Iterator[Figures]:
        for name, corpus in self._corpora.items():
            named = {TABLE: self._title} | ({"corpus": name} if len(self._corpora) > 1 else {})
            parts = [(*part, _vectors(corpus, part[0])) for part in self._settings.parts(corpus)]
            for head, trial in track(self._trials, self._title or name, "runs"):
                results = [
                    trial.run(training, test, vectors() if trial.setting.vectors else None)
                    for training, test, vectors in parts
                ]
                yield {**named, **head, **self._cells(results)}

    def _cells(self, results: list[Scores]) -> dict[str, Figure]:
        """Give a row's figures: with `by_fold`, each fold's first measure; then every mean."""
        first = next(iter(results[0]))
        folds = enumerate(results if self._settings.by_fold else [], 1)
        cells = {f"fold {number}": _mean([scores[first]]) for number, scores in folds}
        return cells | {name: _mean([scores[name] for scores in results]) for name in results[0]}


def _runs(settings: GridSettings) -> Iterator[tuple[dict[str, Figure], dict[str, Any]]]:
    """Give, for each row of the table, the cells that identify the row and its options."""
    for name, run in settings.runs.items() or [("", {})]:
        for values in product(*settings.vary.values()):
            chosen = dict(zip(settings.vary, values, strict=True))
            head = ({"run": name} if name else {}) | {k: _cell(v) for k, v in chosen.items()}
            yield head, settings.options | run | chosen


def _cell(value: object) -> Figure:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, int | float) else str(value)


def _vectors(corpus: SplitCorpus, training: list[Sentence]) -> Callable[[], WordVectors]:
    """Give a function that trains one fold's word vectors once, without that fold's test text."""
    return cache(lambda: read_vectors(corpus.unlabelled, training, seed=0))


def _mean(shares: list[float | None]) -> Figure:
    measured = [share for share in shares if share is not None]
    return percent(fmean(measured)) if measured else None
