"""The formats by name: how each is read and written, and what it can hold."""

from collections.abc import Callable, Collection, Container, Iterator
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from spacy_indic_hmm.corpus.cleaning import Draft
from spacy_indic_hmm.corpus.formats import (
    brackets,
    conll,
    conll_writer,
    entity_tags,
    inline,
    jsonl,
    ssf,
    table,
    xml,
)
from spacy_indic_hmm.corpus.layers import LAYERS
from spacy_indic_hmm.corpus.source import Source
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.files import StrPath

Reader = Callable[[Source], Iterator[Draft]]


class Format(NamedTuple):
    """A file format: its reader and its writer, if it has them, and what it can hold."""

    read: Reader | None
    write: Callable[..., Iterator[str] | Iterator[bytes]] | None
    holds: Container[str]
    """The layers that the format can hold.

    If it holds "tags" but not "upos", a sentence without tags has its UPOS written instead.
    """
    tabular: bool = False
    """Whether its writer takes the roles of the columns."""
    spaced: bool = False
    """Whether whitespace ends a word, so that no word can have a space in it."""
    noted: bool = False
    """Whether it holds a sentence's `notes`."""


class _AllBut:
    """All the layers except `others`, including layers that are registered later."""

    def __init__(self, others: Collection[str]) -> None:
        self._others = others

    def __contains__(self, layer: object) -> bool:
        return layer in LAYERS and layer not in self._others


def _docbin() -> ModuleType:
    from spacy_indic_hmm.corpus.formats import docbin  # Lazy: spaCy takes seconds to import.

    return docbin


_SHALLOW = ("tags", "chunks", "lemmas", "feats")
_TREES = ("heads", "deprels")
FORMATS = {
    "conllu": Format(conll.read_conllu, conll_writer.write_conllu, LAYERS, noted=True),
    "conllx": Format(conll.read_conllx, conll_writer.write_conllx, (*_SHALLOW, *_TREES)),
    "ssf": Format(ssf.read_ssf, ssf.write_ssf, _SHALLOW),
    "ssf-intra": Format(ssf.read_ssf, ssf.write_intra_chunk, _SHALLOW),
    "columns": Format(
        table.read_table, table.write_columns, _AllBut((*_TREES, "spaces")), tabular=True
    ),
    "csv": Format(table.read_table, partial(table.write_headed, ","), LAYERS, tabular=True),
    "tsv": Format(table.read_table, partial(table.write_headed, "\t"), LAYERS, tabular=True),
    **{
        name: Format(
            partial(inline.read_inline, separator),
            partial(inline.write_inline, separator),
            ("tags",),
            spaced=True,
        )
        for name, separator in inline.SEPARATORS.items()
    },
    "indian": Format(partial(inline.read_inline, "_"), inline.write_indian, ("tags",), spaced=True),
    "brackets": Format(
        brackets.read_brackets, brackets.write_brackets, ("tags", "chunks"), spaced=True
    ),
    "xml": Format(xml.read_xml, xml.write_xml, ("tags", "lemmas")),
    entity_tags.NAME: Format(entity_tags.read_entity_tags, None, ()),
    "jsonl": Format(jsonl.read_jsonl, jsonl.write_jsonl, LAYERS, noted=True),
    "docbin": Format(
        lambda source: _docbin().read_docbin(source),
        lambda sentences: _docbin().write_docbin(sentences),
        LAYERS,
    ),
    "tokens": Format(inline.read_tokens, inline.write_tokens, (), spaced=True),
    "text": Format(None, inline.write_text, ("spaces",)),
}
_ALIASES = {
    "conll-u": "conllu",
    "conll-x": "conllx",
    "conll2000": "columns",
    "icon": "columns",
    "spacy": "docbin",
    "word_tag": "underscore",
    "word/tag": "slash",
    "word\\tag": "backslash",
    "word|tag": "bar",
    "word<tag>": "angle",
}
_SUFFIXES = {
    **{f".{name}": name for name in ("conllu", "conllx", "ssf", "csv", "tsv", "jsonl", "xml")},
    ".spacy": "docbin",
    ".pos": "indian",
}


def format_name(name: str) -> str:
    """Give the standard name in `FORMATS` for `name`, which may be an alias such as icon."""
    key = _ALIASES.get(name.lower(), name.lower())
    if key not in FORMATS:
        raise IndicHmmError(f"Unknown format {name!r}. Choose from {', '.join(FORMATS)}.")
    return key


def format_of_path(path: StrPath) -> str | None:
    """Give the output format that the suffix of `path` suggests, ignoring .gz, or else None."""
    return _SUFFIXES.get(Path(Path(path).name.lower().removesuffix(".gz")).suffix)
