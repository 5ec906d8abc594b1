"""Recognise a format from the first lines of a file.

The file may also be plain text to be tagged, and reading text as a corpus would turn some of its
words into labels. So a format is accepted only if its structure is unmistakable, or if a trial
reading finds known labels and leaves no cell unused.
"""

import re
from contextlib import suppress
from typing import NamedTuple

from spacy_indic_hmm.corpus.formats import brackets, conll, entity_tags, inline, ssf
from spacy_indic_hmm.corpus.guessing import labels as kinds
from spacy_indic_hmm.corpus.guessing.labels import share
from spacy_indic_hmm.corpus.guessing.layout import BLANKS, Layout, find_layout
from spacy_indic_hmm.corpus.guessing.roles import is_header
from spacy_indic_hmm.corpus.problems import EXTRA_CELLS, UNUSED_CELL, CorpusError
from spacy_indic_hmm.corpus.registry import FORMATS
from spacy_indic_hmm.corpus.source import Source
from spacy_indic_hmm.corpus.tidying import visible

TEXT = "text"
_JSON = re.compile(r'(?:\[\s*)?\{\s*"[^"]*"\s*:|\[\s*"')
_MARKUP = re.compile(r"<[?!]?[A-Za-z][^<>]*>(?:.*>)?")
_WORD_ELEMENT = re.compile(r"</w>")


class DoubtError(CorpusError):
    """The file `source` may be either plain text or a corpus.

    `cause` says why, and `flags` are the command-line flags that would read it as a corpus.
    """

    def __init__(self, source: Source, cause: str, flags: str = "") -> None:
        self.cause = f"{source.name}: {cause}."
        as_corpus = f"To read it as a corpus, pass {flags}. " if flags else ""
        super().__init__(f"{self.cause} {as_corpus}To read all of it as text, pass --from text.")


class _Trial(NamedTuple):
    words: list[str]
    layers: list[list[str]]
    is_whole: bool
    """Whether every cell was used."""


def detect(source: Source, *, expect_corpus: bool = False) -> str:
    """Give the name of the format of `source`, or "text". It can still be read from its start.

    A file that may be either text or a corpus raises `DoubtError`. With `expect_corpus`, the
    likeliest format is accepted instead.
    """
    if source.is_docbin:
        return "docbin"
    if source.columns:
        return "columns"
    lines = [text for line in source.sample if (text := line.strip())]
    if not lines:
        return TEXT
    if proven := _json(lines, expect_corpus) or _ssf(lines) or _xml(lines) or _conll(lines):
        return proven
    if tagged := entity_tags.format_of(source, expect_corpus=expect_corpus):
        return tagged
    guess, layout = _guess(source, expect_corpus)
    if guess and (expect_corpus or _is_borne_out(source, guess, layout)):
        return guess
    if not expect_corpus and _MARKUP.fullmatch(lines[0]):
        raise DoubtError(source, "this is XML or HTML without <w> elements: strip its markup")
    return TEXT


def _json(lines: list[str], expect_corpus: bool) -> str | None:
    """Recognise JSON of any layout. The JSON Lines reader explains a layout that it cannot read."""
    is_json = _JSON.match("".join(lines[:3])) and (expect_corpus or lines[0][-1] in "{[,]}")
    objects = share(lambda line: _JSON.match(line) and line[-1] == "}", lines)
    return "jsonl" if is_json or objects >= 0.5 else None


def _ssf(lines: list[str]) -> str | None:
    """Recognise SSF. NLTK's `indian` files have <Sentence> lines too, but no numbered rows."""
    start = next((i for i, line in enumerate(lines) if ssf.SENTENCE_TAG.fullmatch(line)), None)
    rows = [line for line in lines[start or 0 :] if not line.startswith("<")]
    is_marked = start is not None or "))" in rows or "<fs " in lines[-1]
    return "ssf" if is_marked and share(ssf.ROW.match, rows) > 0.6 else None


def _xml(lines: list[str]) -> str | None:
    return "xml" if lines[0].startswith("<") and any(map(_WORD_ELEMENT.search, lines)) else None


def _conll(lines: list[str]) -> str | None:
    rows = [conll.split_row(line) for line in lines if not line.startswith("#")]
    if not rows or is_header(rows[0]):
        return None
    # A table of figures has numbers in the same places, but neither underscores nor tags.
    numbered = [row for row in rows if len(row) > 5 and conll.ROW_ID.fullmatch(row[0])]
    typical = [row for row in numbered if "_" in row or kinds.is_known_tag(row[4])]
    if typical and any(line.startswith(("# sent_id =", "# text =")) for line in lines):
        return "conllu"
    whole = [
        row for row in typical if len(row) in (8, conll.WIDTH) and conll.HEAD.fullmatch(row[6])
    ]
    if len(whole) * 2 < len(rows):
        return None
    coarse = [row[3] for row in whole if row[3] != "_"]
    is_iiit = any("chunkId-" in row[5] or conll.LITERAL in row[5] or len(row) == 8 for row in whole)
    return "conllx" if is_iiit or (coarse and share(kinds.is_upos, coarse) <= 0.6) else "conllu"


def _guess(source: Source, expect_corpus: bool) -> tuple[str | None, Layout | None]:
    """Give the likeliest of the formats that text can resemble, with the layout of a table."""
    if found := brackets.format_of(source):
        return found, None
    found = inline.format_of(source)
    # With one token a line, घर,N_NN is a row of a table and not the word "घर,N".
    if found and share(lambda line: " " in line.strip(), source.sample) > 0.2:
        return found, None
    layout = find_layout(source.sample, ragged=expect_corpus)
    return ("columns", layout) if layout and layout.is_plausible() else (found, None)


def _is_borne_out(source: Source, format: str, layout: Layout | None) -> bool:
    """Say whether a trial reading confirms the guessed `format`. False means plain text.

    Raise `DoubtError` if the file may be either.
    """
    words, layers, is_whole = _try(source, format, layout)
    is_headed = bool(layout and layout.is_headed())
    is_telling = any(map(kinds.are_telling, layers))
    if is_whole and (is_headed or (is_telling and all(map(kinds.are_known, layers)))):
        return True
    is_spaced = bool(layout and layout.delimiter in (BLANKS, ","))
    if is_headed or is_telling or any(_may_be_tags(one, words, is_spaced) for one in layers):
        cause = "its labels are of no tagset that we know" if is_whole else "not every cell fits"
        flags = f"--from {format}" + " or --columns" * bool(layout)
        raise DoubtError(source, f"this looks like a corpus, but {cause}", flags)
    return False


def _try(source: Source, format: str, layout: Layout | None) -> _Trial:
    excerpt, sentences, is_whole = source.excerpt(), [], False
    read = FORMATS[format].read
    with suppress(CorpusError):
        sentences += [sentence for sentence, _ in read(excerpt)] if read else []
        is_whole = not excerpt.flaws.has(EXTRA_CELLS, UNUSED_CELL)
    if layout:
        return _Trial(layout.words(), list(filter(None, layout.labels())), is_whole)
    layers = (
        [label for s in sentences for cell in getattr(s, name) or () if (label := visible(cell))]
        for name in ("tags", "chunks", "entities")
    )
    return _Trial([word for s in sentences for word in s.words], [*filter(None, layers)], is_whole)


def _may_be_tags(labels: list[str], words: list[str], is_spaced: bool) -> bool:
    """Say whether labels that we do not know look like a tagset all the same."""
    lettered = [label for label in labels if label[0].isalpha()]
    in_capitals = share(kinds.is_capital_label, lettered) > 0.9 and share(str.isupper, words) < 0.5
    if in_capitals:
        return 4 <= len(set(lettered)) < len(lettered)
    return not is_spaced and kinds.repeats(lettered) and share(kinds.may_be_label, labels) > 0.9
