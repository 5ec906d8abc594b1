"""The corpora that a config names, and their training and test parts."""

import re
import zipfile
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path
from typing import Literal

from spacy_indic_hmm import corpus
from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.toml_files import OneOrMore, TomlTable


class CorpusFiles(TomlTable):
    """One of a config's [corpora]."""

    train: OneOrMore[str] = []
    test: OneOrMore[str] = []
    unlabelled: OneOrMore[str] = []
    format: str | None = None
    columns: str | None = None
    members: str | None = None
    """A glob pattern that chooses the files to read inside a zip file."""
    layer: Literal["tags", "upos"] = "tags"
    cut_from_tags: str = ""
    """A regular expression. Whatever it matches is removed from each tag."""
    distinct: bool = False
    """Whether to keep only one of the sentences that have the same words."""


class SplitCorpus:
    """The training and test sentences of `files`, whose paths are relative to `folder`.

    The paths are checked at once, but a file is read only when its sentences are needed.
    """

    def __init__(self, files: CorpusFiles, folder: Path) -> None:
        self.files = files
        self._train, self._test, self.unlabelled = (
            [_existing(folder, name) for name in names]
            for names in (files.train, files.test, files.unlabelled)
        )
        if not self._train:
            raise IndicHmmError('Each corpus needs its files: train = "PATH".')
        try:
            cut = re.compile(files.cut_from_tags)
        except re.error as error:
            raise IndicHmmError(f"cut_from_tags is not a regular expression: {error}.") from None
        self._tags: Memo[str | None, str | None] = Memo(lambda tag: tag and cut.sub("", tag))

    @cached_property
    def train(self) -> list[Sentence]:
        return self._read(self._train)

    @cached_property
    def test(self) -> list[Sentence]:
        return self._read(self._test)

    def _read(self, paths: list[Path]) -> list[Sentence]:
        sentences = list(self._sentences(paths))
        if not sentences:
            raise IndicHmmError(f"{paths[0]} holds no sentence.")
        if self.files.distinct:
            sentences = list({tuple(s.words): s for s in sentences}.values())
        for sentence in sentences:
            tags = sentence.upos if self.files.layer == "upos" else sentence.tags or sentence.upos
            sentence.tags = [self._tags[tag] for tag in tags] if tags else None
            sentence.upos = sentence.extras = None
        return sentences

    def _sentences(self, paths: list[Path]) -> Iterator[Sentence]:
        format, columns, members = self.files.format, self.files.columns, self.files.members
        if not members:
            yield from corpus.read(paths, format=format, columns=columns)
            return
        for path in paths:
            if not zipfile.is_zipfile(path):
                raise IndicHmmError(f"{path} is not a zip file, so it has no members.")
            with zipfile.ZipFile(path) as bundle:
                names = sorted(name for name in bundle.namelist() if fnmatchcase(name, members))
                text = "\n\n".join(bundle.read(name).decode() for name in names)
            yield from corpus.read_string(text, format)


def evenly(sentences: list[Sentence], n: int) -> list[Sentence]:
    """Give a sample of `n` of `sentences`, evenly spaced through the corpus."""
    if not 0 < n <= len(sentences):
        raise IndicHmmError(f"Cannot take {n:,} sentences: ask for 1 to {len(sentences):,}.")
    return [sentences[i * len(sentences) // n] for i in range(n)]


def _existing(folder: Path, name: str) -> Path:
    if not (folder / name).exists():
        raise IndicHmmError(
            f"{folder / name}: no such file or folder. "
            "Name the folder of the corpora with --corpora or $INDIC_HMM_CORPORA."
        )
    return folder / name
