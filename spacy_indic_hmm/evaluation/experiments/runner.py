"""The kinds of experiment."""

import pkgutil
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from spacy_indic_hmm.estimators.options import choose
from spacy_indic_hmm.evaluation.experiments.config import Config
from spacy_indic_hmm.evaluation.tables import Row

KINDS = {
    "grid": "experiments.grid:grid",
    "next-word": "experiments.next_word:next_word",
    "alignment": "syntax.alignment:alignment",
    "projection": "syntax.projection:projection",
    "induction": "syntax.induction:induction",
    "guided-induction": "syntax.projection:guided_induction",
}
"""Each takes the config and the folder of corpora, and gives rows. Only the chosen is imported."""

TABLE = "table"
"""The key under which a row may name its table."""


class Table(NamedTuple):
    title: str
    rows: list[Row]


def run(config: Config, corpora: Path) -> Iterator[Table]:
    """Give each table as soon as it is finished."""
    kind = config.one("kind", str)
    choose("kind", kind, KINDS)
    experiment = pkgutil.resolve_name(f"spacy_indic_hmm.evaluation.{KINDS[kind]}")
    for title, rows in groupby(experiment(config, corpora), lambda row: row.get(TABLE, "")):
        yield Table(title, [{k: v for k, v in row.items() if k != TABLE} for row in rows])
