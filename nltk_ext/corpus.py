"""NLTK's corpus reader methods over every format that we read."""

import io
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from operator import attrgetter
from pathlib import Path
from typing import Any

from nltk import Tree
from nltk.collections import AbstractLazySequence
from nltk.corpus.reader.api import CorpusReader
from nltk.data import FileSystemPathPointer

from nltk_ext.chunks import sentence_to_tree
from spacy_indic_hmm.corpus import (
    LAYERS,
    Inputs,
    LabelNames,
    Labels,
    Sentence,
    as_paths,
    list_files,
    open_sources,
    read,
)
from spacy_indic_hmm.corpus.conversion import change_tagset
from spacy_indic_hmm.errors import IndicHmmError

Tagged = list[tuple[str, str | None]]


class _View(AbstractLazySequence):
    """A lazy list. A loop streams the items, while `len` or an index loads them all."""

    def __init__(self, items: Callable[[], Iterable[Any]]) -> None:
        self._items = items
        self._loaded: list[Any] | None = None

    def _all(self) -> list[Any]:
        if self._loaded is None:
            self._loaded = list(self._items())
        return self._loaded

    def __len__(self) -> int:
        return len(self._all())

    def __getitem__(self, index: Any) -> Any:
        return self._all()[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, list | AbstractLazySequence) and self._all() == list(other)

    def iterate_from(self, start: int) -> Iterator[Any]:
        return iter(self._all()[start:] if start or self._loaded else self._items())


class IndicCorpusReader(CorpusReader):
    """Reads `paths`, files or folders in any supported format, even outside `nltk.data.path`.

    As in NLTK, `fileids` may choose files under a folder: a list, or a regular expression.

    The other options are those of `spacy_indic_hmm.corpus.read`. `format` is recognised from the
    content unless given, and `encoding` is UTF-8 by default. For a table, `columns` says what each
    column holds, as in "word,lang,tag", and `sentence_end` is the word that ends each sentence.
    `labels` renames labels, as in "PERSON=PER". With `strict`, a flawed row is an error instead of
    being mended.

    In the methods, `fileids` names files by their ids or by the ends of their paths, and None means
    every file. A `tagset`, such as "upos", maps the corpus's own tags to that tagset.
    """

    def __init__(
        self,
        paths: Inputs,
        fileids: str | Sequence[str] | None = None,
        *,
        format: str | None = None,
        columns: str | Sequence[str] | None = None,
        encoding: str | None = None,
        strict: bool = False,
        sentence_end: str | None = None,
        labels: LabelNames | None = None,
    ) -> None:
        self._paths = as_paths(paths)
        root = _common_folder(self._paths)
        self._files = {file: file for file in list_files(self._paths)}
        if fileids is not None:
            self._files = _matching(self._files, root, fileids)
            self._paths = list(self._files.values())
        # Not through `CorpusReader.__init__`, which takes only folders in `nltk.data.path`.
        self._root, self._fileids = FileSystemPathPointer(root), list(self._files)
        self._encoding, self._tagset = encoding or "utf-8", None
        self._readme, self._license, self._citation = "README", "LICENSE", "citation.bib"
        self._source_options: dict[str, Any] = {
            "encoding": encoding,
            "strict": strict,
            "sentence_end": sentence_end,
        }
        self._read = partial(
            read, format=format, columns=columns, labels=labels, **self._source_options
        )

    def sents(self, fileids: Inputs | None = None) -> Sequence[list[str]]:
        """Give the sentences of the files `fileids` (default: all), as lists of words."""
        return self._view(attrgetter("words"), (), fileids)

    def words(self, fileids: Inputs | None = None) -> Sequence[str]:
        """Give the words of the files `fileids` (default: all), as one sequence."""
        return _flat(self.sents(fileids))

    def tagged_sents(
        self, fileids: Inputs | None = None, tagset: str | None = None
    ) -> Sequence[Tagged]:
        """Give sentences of (word, tag) from the files `fileids`, mapped to `tagset` if given."""
        return self._view(_tagged, ("tags", "upos"), fileids, tagset)

    def tagged_words(
        self, fileids: Inputs | None = None, tagset: str | None = None
    ) -> Sequence[tuple[str, str | None]]:
        """Give the pairs of `tagged_sents` for the same `fileids` and `tagset`, as one sequence."""
        return _flat(self.tagged_sents(fileids, tagset))

    def language_sents(self, fileids: Inputs | None = None) -> Sequence[Tagged]:
        """Give sentences of (word, language) from the files `fileids`."""
        return self._view(_with_languages, ("langs",), fileids)

    def chunked_sents(
        self, fileids: Inputs | None = None, tagset: str | None = None
    ) -> Sequence[Tree]:
        """Give a chunk tree for each sentence of the files `fileids`, with tags in `tagset`."""
        return self._view(sentence_to_tree, ("chunks",), fileids, tagset)

    def iob_sents(
        self, fileids: Inputs | None = None, tagset: str | None = None
    ) -> Sequence[list[tuple[str, str | None, str]]]:
        """Give sentences of (word, tag in `tagset`, BIO chunk label) from the files `fileids`."""
        return self._view(_triples, ("chunks",), fileids, tagset)

    def entity_sents(
        self, fileids: Inputs | None = None, tagset: str | None = None
    ) -> Sequence[Tree]:
        """Give a tree for each sentence of the files `fileids`, with tags in `tagset`.

        The subtrees are entities, which is the form that `EntityChunker` trains and is scored on.
        """
        return self._view(_entity_tree, ("entities",), fileids, tagset)

    def entity_iob_sents(
        self, fileids: Inputs | None = None, tagset: str | None = None
    ) -> Sequence[list[tuple[str, str | None, str]]]:
        """Give sentences of (word, tag in `tagset`, BIO entity label) from the files `fileids`."""
        return self._view(_entity_triples, ("entities",), fileids, tagset)

    # The next four methods are overridden so that they also work outside `nltk.data.path`.
    def abspath(self, fileid: str) -> Any:
        """Give the absolute path of the file `fileid`, as an NLTK path pointer."""
        return FileSystemPathPointer(self._chosen(fileid)[0])

    def abspaths(
        self,
        fileids: Inputs | None = None,
        include_encoding: bool = False,
        include_fileid: bool = False,
    ) -> list[Any]:
        """Give the absolute path of each of the files `fileids` (default: all).

        With `include_encoding` or `include_fileid`, each item is a tuple: the path, then the file's
        encoding, its id, or both.
        """
        names = self.fileids() if fileids is None else as_paths(fileids)
        rows = [
            (self.abspath(name), *[self._encoding] * include_encoding, *[name] * include_fileid)
            for name in names
        ]
        return rows if include_encoding or include_fileid else [path for (path,) in rows]

    def open(self, file: str) -> io.StringIO:
        """Open `file` as text: a file id, or the corpus's README, LICENSE or citation.bib."""
        is_beside = file in (self._readme, self._license, self._citation)
        return io.StringIO(
            self._text([str(Path(self.root, file))] if is_beside else self._chosen(file))
        )

    def raw(self, fileids: Inputs | None = None) -> str:
        """Give the unparsed text of the files `fileids` (default: all), as one string."""
        return self._text(self._chosen(fileids))

    def _text(self, paths: list[str]) -> str:
        sources = open_sources(paths, **self._source_options)
        return "".join(f"{line}\n" for source in sources for line in source.lines())

    def _view(
        self,
        shown: Callable[[Sentence], Any],
        needed: Sequence[str],
        fileids: Inputs | None,
        tagset: str | None = None,
    ) -> Sequence[Any]:
        return _View(
            partial(_items, partial(self._read, self._chosen(fileids)), shown, needed, tagset)
        )

    def _chosen(self, fileids: Inputs | None) -> list[str]:
        """Find files by their id or, as NLTK's users expect, by the end of their path."""
        chosen = []
        for name in () if fileids is None else as_paths(fileids):
            parts = Path(name).parts
            found = [f for f in self._files.values() if Path(f).parts[-len(parts) :] == parts]
            if not found:
                raise IndicHmmError(f"This corpus has no file {name}. See fileids().")
            chosen += [self._files[name]] if name in self._files else found
        return self._paths if fileids is None else chosen


def _common_folder(paths: list[str]) -> str:
    whole = (Path(path).absolute() for path in paths or ["."])
    return os.path.commonpath([path if path.is_dir() else path.parent for path in whole])


def _matching(files: Iterable[str], root: str, fileids: str | Sequence[str]) -> dict[str, str]:
    """Give the chosen files, each by its path under `root`."""
    named = {Path(file).absolute().relative_to(root).as_posix(): file for file in files}
    ids = (
        list(filter(re.compile(fileids).fullmatch, named)) if isinstance(fileids, str) else fileids
    )
    if not ids or not named.keys() >= set(ids):
        raise IndicHmmError(f"{root} does not have the files {fileids!r:.80}.")
    return {name: named[name] for name in ids}


def _items(
    read_sentences: Callable[[], Iterable[Sentence]],
    shown: Callable[[Sentence], Any],
    needed: Sequence[str],
    tagset: str | None,
) -> Iterator[Any]:
    sentences = change_tagset(read_sentences(), tagset) if tagset else read_sentences()
    return map(shown, _having(needed, sentences) if needed else sentences)


def _flat(sentences: Iterable[Iterable[Any]]) -> Sequence[Any]:
    return _View(partial(chain.from_iterable, sentences))


def _having(layers: Sequence[str], sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    """Pass sentences on, but refuse a corpus in which none has one of `layers`."""
    held: list[Sentence] = []
    rest = iter(sentences)
    for sentence in rest:
        held.append(sentence)
        if any(getattr(sentence, layer) for layer in layers):
            yield from chain(held, rest)
            return
    if held:
        name = LAYERS[layers[0]].title
        raise IndicHmmError(f"This corpus has no {name}. If it is a table, check its columns.")


def _pairs(sentence: Sentence, labels: Labels | None) -> Tagged:
    return list(zip(sentence.words, labels or [None] * len(sentence.words), strict=True))


def _tagged(sentence: Sentence) -> Tagged:
    return _pairs(sentence, sentence.tags or sentence.upos)


def _with_languages(sentence: Sentence) -> Tagged:
    return _pairs(sentence, sentence.langs)


def _triples(sentence: Sentence) -> list[tuple[str, str | None, str]]:
    pairs = zip(_tagged(sentence), _pairs(sentence, sentence.chunks), strict=True)
    return [(word, tag, chunk or "O") for (word, tag), (_, chunk) in pairs]


def _entity_tree(sentence: Sentence) -> Tree:
    return sentence_to_tree(replace(sentence, chunks=sentence.entities))


def _entity_triples(sentence: Sentence) -> list[tuple[str, str | None, str]]:
    return _triples(replace(sentence, chunks=sentence.entities))
