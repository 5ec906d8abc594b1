"""Write sentences to a file, with a warning about anything that the format cannot hold."""

import codecs
import gzip
import io
import os
import sys
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, islice
from typing import IO, Any

from spacy_indic_hmm.chunk_encodings import encoding_name
from spacy_indic_hmm.corpus import chunks
from spacy_indic_hmm.corpus.formats.joining import has_empty
from spacy_indic_hmm.corpus.guessing.roles import parse_roles
from spacy_indic_hmm.corpus.layers import LAYERS, SpanLayer, by_role
from spacy_indic_hmm.corpus.losses import Losses
from spacy_indic_hmm.corpus.reading import STANDARD_STREAM
from spacy_indic_hmm.corpus.registry import FORMATS, format_name, format_of_path
from spacy_indic_hmm.corpus.sentence import Sentence
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.files import StrPath, atomic_write, naming

Destination = StrPath | IO[bytes] | IO[str]

_LOOK_AHEAD = 1000


@contextmanager
def open_output(path: StrPath) -> Iterator[IO[bytes]]:
    """Open `path` for writing bytes. "-" is standard output.

    A file is written atomically, and is gzipped if its name ends in .gz.
    """
    if os.fspath(path) == STANDARD_STREAM:
        with naming("standard output"):
            sys.stdout.flush()
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
    elif os.fspath(path).endswith(".gz"):
        with atomic_write(path) as file, gzip.GzipFile("", "wb", 6, file, mtime=0) as packed:
            yield packed  # type: ignore[misc]
    else:
        with atomic_write(path) as file:
            yield file


def byte_order_mark(path: StrPath, format: str) -> bytes:
    """Give the bytes that begin an output in `format` at `path`: a byte order mark, or nothing.

    Without the mark, Excel takes a CSV or TSV file for ANSI. Standard output and gzipped files are
    read by programs, and get no mark.
    """
    is_for_programs = os.fspath(path) == STANDARD_STREAM or os.fspath(path).endswith(".gz")
    return codecs.BOM_UTF8 if format in ("csv", "tsv") and not is_for_programs else b""


def write(
    sentences: Iterable[Sentence],
    target: Destination,
    format: str | None = None,
    *,
    columns: str | Sequence[str] | None = None,
    chunk_encoding: str = "bio",
    warn: bool = True,
    check: bool = True,
) -> None:
    """Stream `sentences` to `target`: a path, "-" (standard output) or an open file.

    Without `format`, the path's suffix decides. A table gets the `columns` named, or else a column
    for each layer that its first 1,000 sentences have. `chunk_encoding` is the scheme for chunk and
    entity labels, and can be other than "bio" only in tables and JSON Lines.

    With `warn`, one `CorpusWarning` names what was left out. Without `check`, the caller vouches
    that no word is empty and that each layer has one value for each word.
    """
    format = format or (format_of_path(target) if isinstance(target, str | os.PathLike) else None)
    if not format:
        raise IndicHmmError(f"Name the format to write with --to: {', '.join(FORMATS)}.")
    name = format_name(format)
    if name == "docbin" and isinstance(target, io.TextIOBase):
        raise IndicHmmError("A DocBin is binary. Open the file with mode 'wb'.")
    chosen = FORMATS[name]
    if not chosen.write:
        raise IndicHmmError(f"{name} can be read, but not written. Write conllu or columns.")
    sentences = map(_checked, sentences) if check else sentences
    sentences = (one for one in sentences if one.words or (one.notes and name == "jsonl"))
    sentences = _respelt(sentences, name, encoding_name(chunk_encoding))
    options, holds = [], chosen.holds
    if chosen.tabular:
        sentences, roles = _with_roles(sentences, columns, holds)
        options, holds = [roles], [x.name for x in LAYERS.values() if x.role in roles]
    elif columns:
        raise IndicHmmError(f"{name} has no columns to choose. Write columns, csv or tsv.")
    losses = Losses(name, holds)
    pieces = chosen.write(losses.watch(sentences) if warn else sentences, *options)
    if isinstance(target, str | os.PathLike):
        with open_output(target) as file:
            file.write(byte_order_mark(target, name))
            _send(pieces, file)
    else:
        _send(pieces, target)
    losses.warn()


def _send(pieces: Iterable[Any], file: Any) -> None:
    is_text = isinstance(file, io.TextIOBase)
    for piece in pieces:
        if isinstance(piece, bytes):
            file.write(piece.decode() if is_text else piece)
        else:
            file.write(piece if is_text else piece.encode())


def _checked(sentence: Sentence) -> Sentence:
    length = len(sentence.words)
    for name, values in sentence.layers().items():
        if len(values) != length:
            raise IndicHmmError(f"A sentence has {length} words, but {len(values)} {name}.")
    if has_empty(sentence.words):
        raise IndicHmmError("A sentence has an empty word, which no format can hold.")
    return sentence


def _respelt(sentences: Iterator[Sentence], format: str, encoding: str) -> Iterator[Sentence]:
    if encoding == "bio":
        return sentences
    if format != "jsonl" and not FORMATS[format].tabular:
        raise IndicHmmError(
            f"{format} has no chunk label for each word, so it cannot be written in {encoding}. "
            "Write columns, csv, tsv or jsonl."
        )
    return (respell(sentence, encoding) for sentence in sentences)


def respell(sentence: Sentence, encoding: str) -> Sentence:
    """Copy `sentence`, with its chunk and entity labels in `encoding`, such as "bilou"."""
    respelt = replace(sentence)
    for name, old in sentence.layers().items():
        if isinstance(LAYERS[name], SpanLayer):
            respelt.set(name, chunks.respelt(old, encoding))
    return respelt


def _with_roles(
    sentences: Iterator[Sentence], columns: str | Sequence[str] | None, holds: Container[str]
) -> tuple[Iterator[Sentence], list[str]]:
    if columns:
        return sentences, parse_roles(columns)
    first = list(islice(sentences, _LOOK_AHEAD))
    roles = [
        role
        for role, layer in by_role().items()
        if layer.name in holds and any(sentence.get(layer.name) for sentence in first)
    ]
    if "upos" in roles and all(sentence.tags == sentence.upos for sentence in first):
        roles.remove("upos")
    roles = ["word", *roles]
    return chain(first, _with_no_other_layer(sentences, roles, holds)), roles


def _with_no_other_layer(
    sentences: Iterator[Sentence], roles: list[str], holds: Container[str]
) -> Iterator[Sentence]:
    """Raise if a later sentence has a layer without a column: the table has already begun."""
    absent = {r: x.name for r, x in by_role().items() if x.name in holds and r not in roles}
    for number, sentence in enumerate(sentences, _LOOK_AHEAD + 1):
        for role, layer in absent.items():
            if sentence.get(layer) and not (role == "upos" and sentence.upos == sentence.tags):
                raise IndicHmmError(
                    f"Sentence {number:,} is the first to need the column {role}, and the table "
                    f"has begun without it. Pass --output-columns {','.join([*roles, role])}."
                )
        yield sentence
