"""The Shakti Standard Format (SSF), with chunks in (( )) rows or in each word's attributes."""

import re
from collections.abc import Iterable, Iterator

from spacy_indic_hmm.corpus.chunks import OUTSIDE, decode, from_names, to_names
from spacy_indic_hmm.corpus.cleaning import Draft, check_length
from spacy_indic_hmm.corpus.formats import analyses
from spacy_indic_hmm.corpus.formats.cells import one_line, only_tags
from spacy_indic_hmm.corpus.formats.conll import ELIDED
from spacy_indic_hmm.corpus.labels import Labels
from spacy_indic_hmm.corpus.problems import ELIDED_WORD, EXTRA_CELLS, TITLE, UNCLOSED
from spacy_indic_hmm.corpus.sentence import Extras, Sentence
from spacy_indic_hmm.corpus.source import Source
from spacy_indic_hmm.corpus.tidying import visible

SENTENCE_TAG = re.compile(r"</?sentence\b[^<>]*>?", re.IGNORECASE)
_ADDRESS = re.compile(r"[0-9]++(?>(?:\.[0-9]++)*)(?=\s|$)")
ROW = re.compile(rf"{_ADDRESS.pattern}(?:\t.*\t|\s+\S+(?:\s+[A-Z<]|$))|\)\)")
"""Matches an SSF row: a number, a word and a tag, or the end of a chunk."""
_MARKUP = re.compile(r"<[^<>]*>?")
_FEATURES = re.compile(r"(?<=\s)<(?:fs\b|af=|name=|drel=|ne=)")
_WORD_CELL = re.compile(r"\t[^\t]*+\t|\s++\S++")
_CHUNK_TYPE = re.compile(r"""chunkType=['"]?\w+:([^'"\s>]+)""")
_CHUNK_ID = re.compile(r"""chunkId=['"]?([^'"\s>]+)""")
_ENTITY = re.compile(r"""(?<![\w-])(?:ne|enamex_type)=['"]?([A-Za-z][^'"\s>]*)""")
_OPEN, _CLOSE = "((", "))"
_ATTRIBUTES = "other SSF features"
# An attribute that this package adds to a word, such as (( or NULL, that would otherwise be read as
# structure.
_LITERAL = "literal='yes'"


class _SsfSentence:
    """Collects the rows of one sentence."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._words: list[str] = []
        self._tags: Labels = []
        self._names: Labels = []
        self._features: list[str] = []
        self._lines: list[int] = []
        self._open: list[tuple[str | None, int]] = []
        self._entities: Labels = []
        self._open_entities: list[str | None] = []

    def add(self, text: str, line: int) -> None:
        word, tag, features = self._split(text, line)
        plain = _LITERAL not in features
        if word == _OPEN and plain:
            # The line number makes the chunk's name unique. The tag SSF marks the node above a
            # whole sentence, which is no chunk.
            self._open.append((None if tag == "SSF" else f"{visible(tag)}.{line}", line))
            self._open_entities.append(self._entity(features, line))
            check_length(len(self._open), self._source, line)
        elif word == _CLOSE and plain and not tag:
            if not self._open:
                raise self._source.error(line, "this )) closes no chunk.")
            self._open.pop()
            self._open_entities.pop()
        elif word == ELIDED and plain:
            self._source.note(ELIDED_WORD, line)
        else:
            self._words.append(word)
            self._tags.append(tag)
            self._names.append(self._open[-1][0] if self._open else _chunk_name(features))
            self._features.append(features if "af=" in features else "_")
            self._entities.append(self._entity(features, line))
            self._lines.append(line)
            check_length(len(self._lines), self._source, line)

    def _entity(self, features: str, line: int) -> str | None:
        """Name the outermost entity that a row is in. The line number makes the name unique."""
        if self._open_entities and self._open_entities[-1]:
            return self._open_entities[-1]
        match = _ENTITY.search(features) if "ne=" in features or "enamex" in features else None
        return f"{match[1]}.{line}" if match else None

    def _split(self, text: str, line: int) -> tuple[str, str, str]:
        address = _ADDRESS.match(text)
        if not address:
            if text.split(maxsplit=1)[0] == _CLOSE:
                return _CLOSE, "", ""
            cause = f"an SSF row begins with a number such as 1.2, not with {text[:20]!r}."
            raise self._source.error(line, cause)
        word_cell = _WORD_CELL.match(text, address.end())  # A word may be "<fs", too.
        found = word_cell and _FEATURES.search(text, word_cell.end())
        end = found.start() if found else len(text)
        body = text[address.end() : end].rstrip()
        cells = [cell for cell in map(str.strip, body.split("\t")) if cell]
        if len(cells) == 1 and body.startswith("\t\t") and cells[0] not in (_OPEN, _CLOSE):
            cells.insert(0, "")
        elif len(cells) == 1 and _LITERAL not in text[end:]:
            cells = cells[0].rsplit(maxsplit=1)
        if len(cells) > 2:
            self._source.note(EXTRA_CELLS, line)
        word, tag, *_ = *cells, "", ""
        return word, tag, text[end:]

    def finish(self) -> Draft:
        if self._open:
            self._source.note(UNCLOSED, self._open[-1][1])
        found = list(map(analyses.from_ssf, self._words, self._features))
        # Where no word has a tag, brackets are there only to mark the entities.
        has_chunks = any(self._tags) or not any(self._entities)
        entities = from_names(self._entities)
        sentence = Sentence(
            self._words,
            tags=self._tags if any(self._tags) else None,
            chunks=from_names(self._names) if has_chunks else None,
            entities=entities and [None if label == OUTSIDE else label for label in entities],
            lemmas=[lemma for lemma, _ in found],
            feats=[feats for _, feats in found],
            extras=Extras("ssf", {_ATTRIBUTES: self._features}),
        )
        return sentence, self._lines


def _chunk_name(features: str) -> str | None:
    match = _CHUNK_TYPE.search(features) or _CHUNK_ID.search(features)
    return match[1] if match else None


def read_ssf(source: Source) -> Iterator[Draft]:
    """Read the sentences of `source`, with chunks in brackets or in the words' attributes.

    Of nested chunks the innermost are kept, and NULL words are dropped.
    """
    builder = _SsfSentence(source)
    inside = False
    marked = any(SENTENCE_TAG.match(line.lstrip()) for line in source.sample)
    for number, line in enumerate(source.lines(), 1):
        text = line.strip()
        is_tag = text.startswith("<") and SENTENCE_TAG.match(text)
        if is_tag:
            inside, marked = text[1] != "/", True
        is_row = inside or not marked or (_ADDRESS.match(text) and text.count("\t") > 1)
        if text and text[0] not in "<#" and is_row:
            builder.add(text, number)
        elif _MARKUP.sub("", text).strip():
            source.note(TITLE, number)
        if is_tag or not (text or marked):
            yield builder.finish()
            builder = _SsfSentence(source)
    yield builder.finish()


def _row(address: str, word: str, tag: str, features: str = "") -> str:
    if word in (_OPEN, _CLOSE, ELIDED) or (not tag and len(word.split()) > 1):
        features = f"{features} {_LITERAL}"
    return f"{address}\t{word}\t{tag}" + (f"\t<fs{features}>\n" if features else "\n")


def _cells(sentence: Sentence) -> list[tuple[str, str, str]]:
    """Give each word with its tag and its analysis."""
    blank, extras = [None] * len(sentence.words), sentence.extras
    old = (extras and extras.columns.get(_ATTRIBUTES)) or [""] * len(blank)
    pairs = zip(sentence.lemmas or blank, sentence.feats or blank, strict=True)
    attributes = map(analyses.to_ssf, sentence.words, pairs, old)
    return list(zip(one_line(sentence.words), only_tags(sentence), attributes, strict=True))


def write_ssf(sentences: Iterable[Sentence]) -> Iterator[str]:
    """Give each of `sentences` as a <Sentence> element, with its chunks in (( )) rows."""
    for number, sentence in enumerate(sentences, 1):
        cells = _cells(sentence)
        chunks = {chunk.start: chunk for chunk in decode(sentence.chunks or ())}
        rows = []
        index = node = 0
        while index < len(cells):
            node += 1
            if index in chunks:
                start, index, label = chunks[index]
                rows.append(f"{node}\t{_OPEN}\t{label}\n")
                rows += [_row(f"{node}.{i - start + 1}", *cells[i]) for i in range(start, index)]
                rows.append(f"\t{_CLOSE}\n")
            else:
                rows.append(_row(str(node), *cells[index]))
                index += 1
        yield _element(number, rows)


def write_intra_chunk(sentences: Iterable[Sentence]) -> Iterator[str]:
    """Give each of `sentences` as a <Sentence> element, with chunks in `chunkId` attributes."""
    for number, sentence in enumerate(sentences, 1):
        names = to_names(sentence.chunks or [None] * len(sentence.words))
        cells = zip(_cells(sentence), names, strict=True)
        rows = [
            _row(str(node), word, tag, analysis + f" chunkId='{name}'" * bool(name))
            for node, ((word, tag, analysis), name) in enumerate(cells, 1)
        ]
        yield _element(number, rows)


def _element(number: int, rows: list[str]) -> str:
    return f"<Sentence id='{number}'>\n{''.join(rows)}</Sentence>\n\n"
