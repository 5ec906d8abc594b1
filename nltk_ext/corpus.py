"""NLTK's corpus reader methods over every format that we read."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from nltk import Tree
from nltk.collections import AbstractLazySequence

from nltk_ext.chunks import sentence_to_tree
from spacy_indic_hmm.corpus import Inputs, Labels, Sentence, as_paths, list_files, read
from spacy_indic_hmm.corpus.conversion import change_tagset
from spacy_indic_hmm.errors import IndicHmmError

Tagged = list[tuple[str, str | None]]


class _View(AbstractLazySequence):
    """A list that streams for a loop, and is loaded once it is measured or indexed."""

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


class IndicCorpusReader:
    """Files or folders in any of our formats. They need not lie in `nltk.data.path`."""

    def __init__(
        self,
        paths: Inputs,
        *,
        format: str | None = None,
        columns: str | Sequence[str] | None = None,
        encoding: str | None = None,
        strict: bool = False,
        sentence_end: str | None = None,
    ) -> None:
        self._paths = as_paths(paths)
        self._files = list_files(self._paths)
        self._read = partial(
            read,
            format=format,
            columns=columns,
            encoding=encoding,
            strict=strict,
            sentence_end=sentence_end,
        )

    def fileids(self) -> list[str]:
        return list(self._files)

    def sents(self, fileids: Inputs | None = None) -> Sequence[list[str]]:
        return _View(lambda: (sentence.words for sentence in self._sentences(fileids)))

    def words(self, fileids: Inputs | None = None) -> Sequence[str]:
        return _flat(self.sents(fileids))

    def tagged_sents(
        self, fileids: Inputs | None = None, tagset: str | None = None
    ) -> Sequence[Tagged]:
        """Give sentences of (word, tag), in the corpus's tags or in a `tagset` such as "upos"."""
        sentences = partial(self._sentences, fileids, tagset)
        return _View(lambda: map(_tagged, _having("tags", ["tags", "upos"], sentences())))

    def tagged_words(
        self, fileids: Inputs | None = None, tagset: str | None = None
    ) -> Sequence[tuple[str, str | None]]:
        return _flat(self.tagged_sents(fileids, tagset))

    def language_sents(self, fileids: Inputs | None = None) -> Sequence[Tagged]:
        """Give sentences of (word, language)."""
        sentences = partial(self._sentences, fileids)
        return _View(
            lambda: (_pairs(s, s.langs) for s in _having("languages", ["langs"], sentences()))
        )

    def chunked_sents(
        self, fileids: Inputs | None = None, tagset: str | None = None
    ) -> Sequence[Tree]:
        sentences = partial(self._sentences, fileids, tagset)
        return _View(lambda: map(sentence_to_tree, _having("chunks", ["chunks"], sentences())))

    def iob_sents(
        self, fileids: Inputs | None = None, tagset: str | None = None
    ) -> Sequence[list[tuple[str, str | None, str]]]:
        """Give sentences of (word, tag, BIO label)."""
        sentences = partial(self._sentences, fileids, tagset)
        return _View(lambda: map(_triples, _having("chunks", ["chunks"], sentences())))

    def _sentences(self, fileids: Inputs | None, tagset: str | None = None) -> Iterator[Sentence]:
        sentences = self._read(self._paths if fileids is None else self._chosen(fileids))
        return change_tagset(sentences, tagset) if tagset else sentences

    def _chosen(self, fileids: Inputs) -> list[str]:
        """Find files by their path or, as NLTK's users expect, by the end of it."""
        chosen = []
        for name in as_paths(fileids):
            parts = Path(name).parts
            found = [file for file in self._files if Path(file).parts[-len(parts) :] == parts]
            if not found:
                raise IndicHmmError(f"This corpus has no file {name}. See fileids().")
            chosen += [name] if name in found else found
        return chosen


def _flat(sentences: Iterable[Iterable[Any]]) -> Sequence[Any]:
    return _View(lambda: chain.from_iterable(sentences))


def _having(name: str, layers: Sequence[str], sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    """Pass sentences on, but refuse a corpus in which none has one of `layers`."""
    held: list[Sentence] = []
    rest = iter(sentences)
    for sentence in rest:
        held.append(sentence)
        if any(getattr(sentence, layer) for layer in layers):
            yield from chain(held, rest)
            return
    if held:
        raise IndicHmmError(f"This corpus has no {name}. If it is a table, check its columns.")


def _pairs(sentence: Sentence, labels: Labels | None) -> Tagged:
    return list(zip(sentence.words, labels or [None] * len(sentence.words), strict=True))


def _tagged(sentence: Sentence) -> Tagged:
    return _pairs(sentence, sentence.tags or sentence.upos)


def _triples(sentence: Sentence) -> list[tuple[str, str | None, str]]:
    pairs = zip(_tagged(sentence), _pairs(sentence, sentence.chunks), strict=True)
    return [(word, tag, chunk or "O") for (word, tag), (_, chunk) in pairs]
