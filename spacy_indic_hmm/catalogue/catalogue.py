"""Find the files of a corpus's parts, and check that they are all there and unchanged."""

import gzip
import hashlib
import warnings
import zlib
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from spacy_indic_hmm.catalogue.entry import CatalogueEntry
from spacy_indic_hmm.catalogue.readers import READERS
from spacy_indic_hmm.corpus import CorpusWarning, Sentence
from spacy_indic_hmm.errors import IndicHmmError, at_place
from spacy_indic_hmm.estimators.options import choose
from spacy_indic_hmm.toml_files import read_toml

_DIGITS = 16


class Catalogue:
    """The corpora in `entries`, by key. A path that begins with ./ starts at the folder `home`.

    A part of a corpus is named "key/part".
    """

    def __init__(self, entries: Mapping[str, CatalogueEntry], home: Path) -> None:
        self._entries, self._home = entries, home

    @classmethod
    def read(cls, path: Path) -> Self:
        """Read the TOML file at `path`, which has a table for each corpus."""
        tables = read_toml(path)
        with at_place(str(path)):
            return cls({key: CatalogueEntry.of(one) for key, one in tables.items()}, path.parent)

    @cached_property
    def parts(self) -> list[str]:
        """The names of all the parts, including the splits that are cut from a part named "all"."""
        entries = self._entries.items()
        return [f"{key}/{name}" for key, one in entries for name in (*one.parts, *one.splits)]

    def corpus_of(self, part: str) -> CatalogueEntry:
        """Give the corpus that `part` belongs to."""
        choose("A part", part, self.parts)
        return self._entries[part.partition("/")[0]]

    def stored_name(self, part: str) -> str:
        """Name the corpus's list of files that holds `part`. For a split, that is "all"."""
        name = part.partition("/")[2]
        return "all" if name in self.corpus_of(part).splits else name

    def paths(self, part: str, folder: Path) -> list[Path]:
        """Give the files of `part`. `folder` holds the corpora."""
        names = self.corpus_of(part).parts[self.stored_name(part)]
        return [(self._home if name.startswith("./") else folder) / name for name in names]

    def read_part(self, part: str, folder: Path) -> list[Sentence]:
        """Read all the files of `part`, under `folder`, without warning of their known flaws."""
        read = READERS[self.corpus_of(part).reader]
        with warnings.catch_warnings(action="ignore", category=CorpusWarning):
            return [sentence for path in self.paths(part, folder) for sentence in read(path)]

    def credited_by(self, cards: Iterable[Mapping[str, Any]]) -> list[CatalogueEntry]:
        """Give the corpora that are named on any of the models' `cards`."""
        names = {corpus["name"] for card in cards for corpus in card["corpora"]}
        return [entry for entry in self._entries.values() if entry.name in names]


def checksum(paths: Sequence[Path]) -> str:
    """Give the start of the SHA-256 of the files at or under `paths`, one after another.

    A gzipped file counts as its content, and CRLF as LF, so neither gzip nor git changes the sum.
    """
    total = hashlib.sha256()
    for path in paths:
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            if file.is_file() and (file == path or not file.name.startswith(".")):
                total.update(_content(file).replace(b"\r\n", b"\n"))
    return total.hexdigest()[:_DIGITS]


def _content(file: Path) -> bytes:
    try:
        return gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise IndicHmmError(f"{file} is damaged, or is not gzipped ({error}).") from None


def check_files(
    needs: Iterable[tuple[Catalogue, str]], folder: Path, *, checksums: bool = True
) -> None:
    """Raise one error that lists every missing or changed file, and where its corpus comes from.

    `needs` pairs each part with its catalogue, and `folder` holds the corpora. Without `checksums`,
    a file need only exist.
    """
    wanted = {}
    for catalogue, part in needs:
        corpus = catalogue.corpus_of(part)
        expected = corpus.checksums.get(catalogue.stored_name(part)) if checksums else None
        wanted[tuple(catalogue.paths(part, folder)), expected] = corpus
    faults: dict[tuple[str, ...], dict[str, None]] = {}
    for (paths, expected), corpus in wanted.items():
        if found := _faults(paths, expected):
            faults.setdefault(_heading(corpus), {}).update(dict.fromkeys(found))
    if faults:
        listing = ("\n  ".join([*heading, *own]) for heading, own in faults.items())
        raise IndicHmmError(
            "Some corpora are missing, or differ from the catalogue's copies. Put them in place, "
            "or name their folder with --corpora or $INDIC_HMM_CORPORA. To use copies that differ, "
            "pass --skip-checksums.\n" + "\n".join(listing)
        )


def _faults(paths: Sequence[Path], expected: str | None) -> list[str]:
    if missing := [f"missing: {path}" for path in paths if not path.exists()]:
        return missing
    if expected and (found := checksum(paths)) != expected:
        return [f"differs: {', '.join(map(str, paths))} (checksum {found}, not {expected})"]
    return []


def _heading(corpus: CatalogueEntry) -> tuple[str, ...]:
    source = f"from: {corpus.source}" if corpus.source else f"made by: {corpus.makers}"
    return corpus.name, source, *([f"our copy: {corpus.cut}"] if corpus.cut else [])
