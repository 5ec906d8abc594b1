"""The kinds of experiment."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from spacy_indic_hmm.estimators.options import choose
from spacy_indic_hmm.evaluation.tables import Figures
from spacy_indic_hmm.experiments.config import TABLE, Config
from spacy_indic_hmm.experiments.grid import grid
from spacy_indic_hmm.experiments.next_word import next_word
from spacy_indic_hmm.experiments.syntax.alignment import alignment
from spacy_indic_hmm.experiments.syntax.induction import induction
from spacy_indic_hmm.experiments.syntax.projection import guided_induction, projection

KINDS: dict[str, Callable[[Config, Path], Iterable[Figures]]] = {
    "grid": grid,
    "next-word": next_word,
    "alignment": alignment,
    "projection": projection,
    "induction": induction,
    "guided-induction": guided_induction,
}
"""Each takes the config and the folder of corpora."""


class ResultTable(NamedTuple):
    """Rows of results, each a dict by column."""

    title: str
    rows: list[Figures]


def run(config: Config, corpora: Path) -> Iterator[ResultTable]:
    """Give each table as soon as it is finished."""
    choose("kind", config.get("kind"), KINDS)
    own = {key: value for key, value in config.items() if key not in ("kind", "chart")}
    for title, rows in groupby(KINDS[config["kind"]](own, corpora), lambda row: row.get(TABLE, "")):
        yield ResultTable(
            str(title), [{k: v for k, v in row.items() if k != TABLE} for row in rows]
        )
