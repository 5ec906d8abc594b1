"""The corpora that a config names, and their training and test parts."""

import re
import zipfile
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path

from spacy_indic_hmm import corpus
from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.options import choose
from spacy_indic_hmm.evaluation.experiments.config import Config
from spacy_indic_hmm.evaluation.folds import folds
from spacy_indic_hmm.memo import Memo

_KEYS = (
    *("train", "test", "unlabelled", "format", "columns", "members"),
    *("layer", "cut_from_tags", "distinct"),
)


class Corpus:
    """Its paths are checked at once, and read at first use."""

    def __init__(self, settings: Config, folder: Path) -> None:
        self._settings = settings.only(_KEYS)
        self._train, self._test, self.unlabelled = (
            [_existing(folder, name) for name in settings.many(key, str)]
            for key in ("train", "test", "unlabelled")
        )
        if not self._train:
            raise IndicHmmError('Each corpus needs its files: train = "PATH".')
        try:
            cut = re.compile(settings.one("cut_from_tags", str, ""))
        except re.error as error:
            raise IndicHmmError(f"cut_from_tags is not a regular expression: {error}.") from None
        self._tags: Memo[str | None, str | None] = Memo(lambda tag: tag and cut.sub("", tag))
        self._layer = settings.one("layer", str, "tags")
        choose("layer", self._layer, ("tags", "upos"))

    @classmethod
    def all_in(cls, config: Config, folder: Path) -> dict[str, "Corpus"]:
        section = Config(config.one("corpora", dict))
        return {name: cls(section.section(name), folder) for name in section}

    @staticmethod
    def chosen(settings: Config, corpora: dict[str, "Corpus"]) -> dict[str, "Corpus"]:
        """Those that a table names under `on`, or else all."""
        for name in settings.many("on", str):
            choose("A corpus under `on`", name, corpora)
        return {name: corpora[name] for name in settings.many("on", str)} or corpora

    @cached_property
    def train(self) -> list[Sentence]:
        return self._read(self._train)

    @cached_property
    def test(self) -> list[Sentence]:
        return self._read(self._test)

    def parts(self, settings: Config) -> list[tuple[list[Sentence], list[Sentence]]]:
        """Training and test sentences: of each fold, of the chosen one, or the corpus's own."""
        if "folds" not in settings:
            if not self._test:
                raise IndicHmmError("A corpus without test files needs a number of folds.")
            return [(self.train, self.test)]
        n, split = settings.one("folds", int), settings.one("split", str, "interleaved")
        parts = list(folds(self.train, n, split))
        if "fold" not in settings:
            return parts
        choose("fold", settings["fold"], range(1, n + 1))
        return [parts[settings["fold"] - 1]]

    def _read(self, paths: list[Path]) -> list[Sentence]:
        sentences = list(self._sentences(paths))
        if not sentences:
            raise IndicHmmError(f"{paths[0]} holds no sentence.")
        if self._settings.one("distinct", bool, False):
            sentences = list({tuple(s.words): s for s in sentences}.values())
        for sentence in sentences:
            tags = sentence.upos if self._layer == "upos" else sentence.tags or sentence.upos
            sentence.tags = [self._tags[tag] for tag in tags] if tags else None
            sentence.upos = sentence.extras = None
        return sentences

    def _sentences(self, paths: list[Path]) -> Iterator[Sentence]:
        format, columns, members = (
            self._settings.one(key, str, "") or None for key in ("format", "columns", "members")
        )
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
    """A sample from all through the corpus."""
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
