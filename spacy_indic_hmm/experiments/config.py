"""The settings of experiments on labelled corpora. See docs/research/experiments.md."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.options import choose
from spacy_indic_hmm.evaluation.folds import folds
from spacy_indic_hmm.experiments.corpora import CorpusFiles, SplitCorpus
from spacy_indic_hmm.toml_files import OneOrMore, TomlTable

Config = dict[str, Any]
"""An experiment's file as it was read, less its `kind` and `chart`."""

TABLE = "table"
"""The key under which a row of results may name its table."""


class TableSettings(TomlTable):
    """The settings of one table of results: its corpora (`on`), and how each corpus is split."""

    title: str = ""
    on: OneOrMore[str] = []
    folds: int | None = None
    fold: int | None = None
    split: str = "interleaved"

    def parts(self, corpus: SplitCorpus) -> list[tuple[list[Sentence], list[Sentence]]]:
        """Give the (training, test) sentences of `corpus`, as one pair for each fold.

        With `fold`, there is only that fold's pair. Without `folds`, the one pair comes from the
        corpus's own training and test files.
        """
        if self.folds is None:
            if not corpus.files.test:
                raise IndicHmmError("A corpus without test files needs a number of folds.")
            return [(corpus.train, corpus.test)]
        parts = list(folds(corpus.train, self.folds, self.split))
        if self.fold is None:
            return parts
        choose("fold", self.fold, range(1, self.folds + 1))
        return [parts[self.fold - 1]]


class _Outline(TomlTable):
    corpora: dict[str, CorpusFiles]
    tables: OneOrMore[dict[str, Any]] = []


S = TypeVar("S", bound=TableSettings)


def tables_in(
    config: Config, kind: type[S], folder: Path
) -> Iterator[tuple[S, dict[str, SplitCorpus]]]:
    """Give the settings and the corpora, by name, of each of the [[tables]] in `config`.

    A table's own settings override those at the top of the file. `kind` is the class that checks
    and holds the settings. The paths of corpora are relative to `folder`.
    """
    top = {key: value for key, value in config.items() if key not in _Outline.model_fields}
    shared = dict(kind.of(top))
    outline = _Outline.of({key: config[key] for key in config.keys() - top.keys()})
    corpora = {name: SplitCorpus(files, folder) for name, files in outline.corpora.items()}
    for own in outline.tables or [{}]:
        table = kind.of(top | own)
        if "options" in shared:
            table = table.model_copy(update={"options": shared["options"] | own.get("options", {})})
        for name in table.on:
            choose("A corpus under `on`", name, corpora)
        yield table, {name: corpora[name] for name in table.on} or corpora
