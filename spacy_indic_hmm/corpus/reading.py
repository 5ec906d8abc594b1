"""Reading corpora: from the paths of files and folders to sentences."""

import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from io import BufferedReader
from pathlib import Path
from typing import cast

from spacy_indic_hmm.corpus.cleaning import Cleaner, Draft
from spacy_indic_hmm.corpus.detection import TEXT, detect
from spacy_indic_hmm.corpus.entity_layer import with_entities
from spacy_indic_hmm.corpus.guessing.roles import parse_roles
from spacy_indic_hmm.corpus.problems import NOT_A_CORPUS, OTHER_FILE, CorpusError, Flaws
from spacy_indic_hmm.corpus.registry import FORMATS, Reader, format_name
from spacy_indic_hmm.corpus.relabelling import LabelNames, Renamer, parse_labels
from spacy_indic_hmm.corpus.sentence import Sentence
from spacy_indic_hmm.corpus.source import Source
from spacy_indic_hmm.files import StrPath

Inputs = StrPath | Iterable[StrPath]
STANDARD_STREAM = "-"

_BESIDE_CORPORA = re.compile(
    r"^(?:[.~]|__MACOSX$|(?:readme|licen[cs]e|copying|changelog)(?:\.\w+)?$|thumbs\.db$)"
    r"|(?:~|\.(?:md|pdf|docx?|html?|png|jpe?g|py|sh|ini|cfg|toml|ya?ml|bak|hmm))$",
    re.IGNORECASE,
)


def as_paths(paths: Inputs) -> list[str]:
    """Give `paths`, which is one path or several, as a list of strings."""
    return [os.fspath(p) for p in ([paths] if isinstance(paths, str | os.PathLike) else paths)]


def list_files(paths: Inputs, flaws: Flaws | None = None) -> list[str]:
    """Give the files that `paths` name. A folder gives its files, recursively and sorted by name.

    In a folder, hidden files, documents and programs are skipped, and counted in `flaws`.
    """
    files, flaws = [], flaws or Flaws()
    for path in as_paths(paths):
        if path == STANDARD_STREAM or (Path(path).exists() and not Path(path).is_dir()):
            files.append(path)
        elif not path or not Path(path).exists():
            raise CorpusError(f"{path}: no such file or folder.")
        elif found := list(_walk(Path(path), set(), flaws)):
            files += found
        else:
            raise CorpusError(
                f"{path}: the folder holds no file to read. {flaws.summary()}".strip()
            )
    return files


def _walk(folder: Path, visited: set[Path], flaws: Flaws) -> Iterator[str]:
    visited.add(folder.resolve())
    for path in sorted(folder.iterdir()):
        if _BESIDE_CORPORA.search(path.name):
            flaws.note(OTHER_FILE, str(path))
        elif path.is_dir() and path.resolve() not in visited:
            yield from _walk(path, visited, flaws)
        elif path.is_file():
            yield str(path)


def _open(path: str) -> AbstractContextManager[BufferedReader]:
    if path != STANDARD_STREAM:
        return Path(path).open("rb")
    if sys.stdin is None:
        raise CorpusError("Standard input is closed. Name a file.")
    return nullcontext(cast("BufferedReader", sys.stdin.buffer))


def open_sources(
    paths: Inputs,
    *,
    columns: str | Sequence[str] | None = None,
    encoding: str | None = None,
    strict: bool = False,
    sentence_end: str | None = None,
    labels: LabelNames | None = None,
) -> Iterator[Source]:
    """Open each file of `paths` in turn, and warn once at the end about the flaws of them all.

    `columns`, `encoding`, `strict`, `sentence_end` and `labels` are as in `read`.
    """
    roles = parse_roles(columns) if columns else None
    names, flaws = parse_labels(labels) if labels else None, Flaws(strict)
    for path in list_files(paths, flaws):
        name = "<stdin>" if path == STANDARD_STREAM else path
        with _open(path) as stream:
            yield Source(
                name,
                stream,
                encoding=encoding,
                columns=roles,
                sentence_end=sentence_end,
                labels=names,
                flaws=flaws,
            )
    flaws.warn()


def read_source(source: Source, format: str, reader: Reader | None = None) -> Iterator[Sentence]:
    """Give the cleaned sentences of an open `source`, whose format is named by `format`.

    `reader`, if given, is used instead of that format's own reader.
    """
    name = format_name(format)
    reader = reader or FORMATS[name].read
    if reader is None:
        raise _not_a_corpus(source)
    drafts: Iterable[Draft] = (draft for draft in reader(source) if draft[1])
    if source.labels:
        drafts = map(Renamer(source.labels).rename, drafts)
    # JSON Lines and DocBin distinguish a word outside any entity from an unlabelled word, so their
    # missing entity labels are not filled with O.
    fills = source.is_corpus and name not in ("jsonl", "docbin")
    cleaner = Cleaner(source)
    for draft, lines in with_entities(drafts, source, fills=fills):
        if (sentence := cleaner.clean(draft, lines)).words:
            sentence.place = f"{source.name}:{lines[0]}"
            yield sentence


def read(
    paths: Inputs,
    *,
    format: str | None = None,
    columns: str | Sequence[str] | None = None,
    encoding: str | None = None,
    strict: bool = False,
    sentence_end: str | None = None,
    labels: LabelNames | None = None,
    readers: Mapping[str, Reader] | None = None,
) -> Iterator[Sentence]:
    """Stream the sentences of `paths`: files, folders or "-" (standard input), gzipped or not.

    `format` is recognised from the content unless given. `encoding` is the text encoding, UTF-8 by
    default. For a table, `columns` says what each column holds, as in "word,lang,tag", and
    `sentence_end` is the word that ends each sentence. `labels` renames labels, as in "PERSON=PER",
    or names the numbers that stand for labels, as in "O,B-PER,I-PER". `readers` maps the names of
    formats to functions that replace their usual readers.

    Flawed rows are mended and summed up in one `CorpusWarning`. With `strict`, the first flawed row
    raises `CorpusError`.
    """
    named = as_paths(paths)
    chosen = format and format_name(format)
    skipped: Source | None = None
    recognised = False
    for source in open_sources(
        named,
        columns=columns,
        encoding=encoding,
        strict=strict,
        sentence_end=sentence_end,
        labels=labels,
    ):
        source.is_corpus = True
        found = chosen or detect(source, expect_corpus=True)
        if found == TEXT and source.is_empty:
            continue
        if found == TEXT and source.name not in [*named, "<stdin>"]:
            source.note(NOT_A_CORPUS, 1)
            skipped = skipped or source
            continue
        recognised = True
        yield from read_source(source, found, (readers or {}).get(found))
    if skipped and not recognised:
        raise _not_a_corpus(skipped)


def read_string(text: str, format: str | None = None) -> list[Sentence]:
    """Give the sentences of `text`, the content of a corpus file.

    `format` is recognised from the content unless given.
    """
    source = Source.of_text("<string>", text)
    source.is_corpus = True
    sentences = list(read_source(source, format or detect(source, expect_corpus=True)))
    source.flaws.warn()
    return sentences


def _not_a_corpus(source: Source) -> CorpusError:
    cause = "this is plain text, or a corpus in no known format."
    return source.error(1, f"{cause} Name the format with --from, or the columns with --columns.")
