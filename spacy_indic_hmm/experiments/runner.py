"""Read an experiment's config file, and run the kind of experiment that it names."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from spacy_indic_hmm.catalogue.catalogue import Catalogue, check_files
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.options import choose
from spacy_indic_hmm.evaluation.tables import Figures
from spacy_indic_hmm.experiments.config import TABLE, Config
from spacy_indic_hmm.experiments.grid import grid
from spacy_indic_hmm.experiments.next_word import next_word
from spacy_indic_hmm.experiments.syntax.alignment import alignment
from spacy_indic_hmm.experiments.syntax.induction import induction
from spacy_indic_hmm.experiments.syntax.projection import guided_induction, projection
from spacy_indic_hmm.files import StrPath
from spacy_indic_hmm.toml_files import read_toml

KINDS: dict[str, Callable[[Config, Path], Iterable[Figures]]] = {
    "grid": grid,
    "next-word": next_word,
    "alignment": alignment,
    "projection": projection,
    "induction": induction,
    "guided-induction": guided_induction,
}
"""Each function takes the config and the folder of corpora, and gives rows of results."""


class ResultTable(NamedTuple):
    """A table of results. Each row maps column headings to figures."""

    title: str
    rows: list[Figures]


def read_experiment(path: StrPath, corpora: Path, *, checksums: bool = True) -> Config:
    """Read the config at `path`, replacing names from the corpus catalogue with paths of files.

    Those files lie under the folder `corpora`. They must exist and, with `checksums`, must match
    the catalogue's checksums.
    """
    config = read_toml(path)
    if "catalogue" not in config:
        return config
    catalogue, named = Catalogue.read(Path(path).parent / str(config.pop("catalogue"))), []

    def files(name: object) -> list[object]:
        if not isinstance(name, str) or name not in catalogue.parts:
            return [name]
        if name.partition("/")[2] != catalogue.stored_name(name):
            raise IndicHmmError(f"{name} is a split, with no files of its own. Use folds instead.")
        named.append((catalogue, name))
        return [str(file.absolute()) for file in catalogue.paths(name, corpora)]

    tables = config["corpora"].values() if isinstance(config.get("corpora"), dict) else ()
    for table in (table for table in tables if isinstance(table, dict)):
        for key in table.keys() & {"train", "test", "unlabelled"}:
            names = table[key] if isinstance(table[key], list) else [table[key]]
            table[key] = [file for name in names for file in files(name)]
    check_files(named, corpora, checksums=checksums)
    return config


def run(config: Config, corpora: Path) -> Iterator[ResultTable]:
    """Run the experiment in `config`, and yield each table as soon as it is finished.

    The config's paths are relative to the folder `corpora`.
    """
    choose("kind", config.get("kind"), KINDS)
    own = {key: value for key, value in config.items() if key not in ("kind", "chart")}
    for title, rows in groupby(KINDS[config["kind"]](own, corpora), lambda row: row.get(TABLE, "")):
        yield ResultTable(
            str(title), [{k: v for k, v in row.items() if k != TABLE} for row in rows]
        )
