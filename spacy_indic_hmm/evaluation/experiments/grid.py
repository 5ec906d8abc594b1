"""Tables of systems: each named run, at each combination of the varied options, on each corpus."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import product
from pathlib import Path
from statistics import fmean

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.vectors import WordVectors
from spacy_indic_hmm.evaluation.experiments.config import Config
from spacy_indic_hmm.evaluation.experiments.corpora import Corpus
from spacy_indic_hmm.evaluation.experiments.runner import TABLE
from spacy_indic_hmm.evaluation.experiments.trials import Trial
from spacy_indic_hmm.evaluation.tables import Cell, Row, percent
from spacy_indic_hmm.progress import track
from spacy_indic_hmm.tasks.user_files import read_vectors

_TABLE_KEYS = (
    *("title", "task", "on", "folds", "fold", "split"),
    *("options", "runs", "vary", "measures", "by_fold"),
)
Scores = dict[str, float | None]


def grid(config: Config, folder: Path) -> Iterator[Row]:
    settings, corpora = config.tables(_TABLE_KEYS), Corpus.all_in(config, folder)
    for table in [_Table(own, Corpus.chosen(own, corpora)) for own in settings]:
        yield from table.rows()


class _Table:
    def __init__(self, settings: Config, corpora: dict[str, Corpus]) -> None:
        self._settings, self._title = settings, settings.one("title", str, "")
        self._by_fold = settings.one("by_fold", bool, False)
        self._corpora = corpora
        task = settings.one("task", str, "tagger")
        measures = settings.many("measures", str) or ["accuracy"]
        self._trials = [(head, Trial(task, own, measures)) for head, own in _runs(settings)]
        if not self._corpora or not self._trials:
            raise IndicHmmError("The grid is empty. Name a corpus, and give each list a value.")
        lacking = [name for name, corpus in self._corpora.items() if not corpus.unlabelled]
        if lacking and any(trial.uses_vectors for _, trial in self._trials):
            raise IndicHmmError(f"vectors = true needs `unlabelled` text for {lacking[0]}.")

    def rows(self) -> Iterator[Row]:
        for name, corpus in self._corpora.items():
            named = {TABLE: self._title} | ({"corpus": name} if len(self._corpora) > 1 else {})
            parts = [(*part, _vectors(corpus, part[0])) for part in corpus.parts(self._settings)]
            for head, trial in track(self._trials, self._title or name, "runs"):
                results = [
                    trial.run(training, test, vectors() if trial.uses_vectors else None)
                    for training, test, vectors in parts
                ]
                yield {**named, **head, **self._cells(results)}

    def _cells(self, results: list[Scores]) -> dict[str, Cell]:
        """The first measure in each fold, if wanted, and then each measure's mean."""
        first = next(iter(results[0]))
        folds = enumerate(results if self._by_fold else [], 1)
        cells = {f"fold {number}": _mean([scores[first]]) for number, scores in folds}
        return cells | {name: _mean([scores[name] for scores in results]) for name in results[0]}


def _runs(settings: Config) -> Iterator[tuple[dict[str, Cell], Config]]:
    """The cells that name each row, and its options."""
    runs, varied = settings.section("runs"), settings.section("vary")
    for name in runs or [""]:
        for values in product(*(varied.one(option, list) for option in varied)):
            chosen = dict(zip(varied, values, strict=True))
            head = ({"run": name} if name else {}) | {k: _cell(v) for k, v in chosen.items()}
            yield head, Config(settings.section("options") | runs.section(name) | chosen)


def _cell(value: object) -> Cell:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, int | float) else str(value)


def _vectors(corpus: Corpus, training: list[Sentence]) -> Callable[[], WordVectors]:
    """Trained once for each fold, so that they never see its test text."""
    return cache(lambda: read_vectors(corpus.unlabelled, training, seed=0))


def _mean(shares: list[float | None]) -> Cell:
    measured = [share for share in shares if share is not None]
    return percent(fmean(measured)) if measured else None
