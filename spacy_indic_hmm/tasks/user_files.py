"""The side inputs of training, given in memory or as files: word lists and unlabelled text."""

import csv
import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import cast

from spacy_indic_hmm.corpus import TEXT, Sentence, Source, detect, open_sources, read_source
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.vectors import WordVectors
from spacy_indic_hmm.files import StrPath
from spacy_indic_hmm.text.folding import fold
from spacy_indic_hmm.text.sentences import stream_sentences

Lexicon = Mapping[str, str] | StrPath
Unlabelled = WordVectors | StrPath | Iterable[StrPath] | Iterable[Sequence[str]]

_TAG_HEADINGS = {"tag", "tags", "pos", "upos", "xpos", "label", "pos tag", "part of speech"}
_HEADING_ROWS = 10


def read_lexicon(lexicon: Lexicon) -> dict[str, str]:
    """A file has a phrase and its tag on each line, or is a JSON object."""
    if isinstance(lexicon, Mapping):
        return dict(lexicon)
    if not isinstance(lexicon, str | os.PathLike):
        raise IndicHmmError('A lexicon is a file or a dict, such as {"surf excel": "PROPN"}.')
    entries: dict[str, str] = {}
    for source in open_sources(lexicon):
        is_json = "".join(source.sample).lstrip().startswith("{")
        entries |= _json_entries(source) if is_json else _table_entries(source)
    return entries


def _json_entries(source: Source) -> dict[str, str]:
    try:
        return dict(json.loads("\n".join(source.lines())))
    except json.JSONDecodeError as error:
        raise source.error(error.lineno, f"this is not valid JSON: {error.msg}.") from None


def _table_entries(source: Source) -> dict[str, str]:
    rows = list(_rows(source))
    starts = (i for i, (_, row) in enumerate(rows[:_HEADING_ROWS]) if _is_heading(row))
    entries: dict[str, str] = {}
    for line, row in rows[next(starts, -1) + 1 :]:
        if len(row) != 2:
            raise source.error(line, "expected a word or phrase, then its tag.")
        phrase, tag = " ".join(row[0].split()), row[1]
        if entries.setdefault(phrase, tag) != tag:
            raise source.error(line, f"{phrase!r} is already listed as {entries[phrase]}.")
    return entries


def _is_heading(row: list[str]) -> bool:
    # POS in capitals is also a Penn tag, so it counts only after a heading for the words.
    named = fold(row[0]) in ("word", "words", "phrase", "term", "entry", "token", "name", "text")
    return len(row) == 2 and fold(row[1]) in _TAG_HEADINGS and (named or row[1] != "POS")


def _rows(source: Source) -> Iterator[tuple[int, list[str]]]:
    delimiter = max("\t;,", key=lambda mark: sum(mark in line for line in source.sample))
    for number, line in enumerate(source.lines(), 1):
        try:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
        except csv.Error as error:
            raise source.error(number, f"{error}.") from None
        row = [cell.strip() for cell in cells if cell.strip()]
        if len(row) == 1 and not row[0].startswith("# "):
            # Typed with a space, unless the delimiter shows that the tag was left empty.
            yield number, row if len(cells) > 1 else row[0].rsplit(maxsplit=1)
        elif row and not row[0].startswith("# "):
            yield number, row


def read_vectors(unlabelled: Unlabelled, corpus: Iterable[Sentence], seed: int) -> WordVectors:
    """Train vectors on files or on sentences of words, together with the labelled text."""
    if isinstance(unlabelled, WordVectors):
        return unlabelled
    items = [unlabelled] if isinstance(unlabelled, str | os.PathLike) else list(unlabelled)
    are_paths = all(isinstance(item, str | os.PathLike) for item in items)
    text = _words_in(cast("list[StrPath]", items)) if are_paths else cast("list[list[str]]", items)
    return WordVectors.train(chain(text, (sentence.words for sentence in corpus)), seed)


def _words_in(paths: list[StrPath]) -> Iterator[list[str]]:
    for source in open_sources(paths):
        found = detect(source)
        if found == TEXT:
            yield from (words for words, _ in stream_sentences(source.lines()))
        else:
            yield from (sentence.words for sentence in read_source(source, found))
