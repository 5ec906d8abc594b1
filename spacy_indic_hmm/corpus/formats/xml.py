"""XML with <s> for a sentence and <w> for a word, as in TEI, the BNC and the Nepali corpus."""

import re
from collections.abc import Iterable, Iterator
from xml.parsers import expat

from spacy_indic_hmm.corpus.cleaning import Draft, check_length
from spacy_indic_hmm.corpus.formats.cells import only_tags
from spacy_indic_hmm.corpus.labels import filled
from spacy_indic_hmm.corpus.problems import TITLE
from spacy_indic_hmm.corpus.sentence import Sentence
from spacy_indic_hmm.corpus.source import Source

_SENTENCES = ("s", "sentence")
_WORDS = ("w", "c", "pc")
# In order of preference: beside c5, the BNC's pos is only a coarse class.
_TAG_ATTRIBUTES = ("c5", "ctag", "pos", "tag", "type")
# The reader wraps the input in a root element, so that concatenated files and fragments parse.
# Declarations may not stand inside a root, so they are removed, and no XML entity can be declared.
_DECLARATION = re.compile(r"<\?xml[^<>]*>|<!DOCTYPE[^<>\[]*>")
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"})


class _XmlHandler:
    """Takes expat's events, and collects the sentences that they complete."""

    def __init__(self, source: Source) -> None:
        self.finished: list[Draft] = []
        self.line, self._skipped = 1, 0
        self._source = source
        self._rows: list[tuple[str, str, str, int]] = []
        self._text: list[str] = []
        self._word: dict[str, str] | None = None
        self._sentence: dict[str, str] | None = None

    def start(self, name: str, attributes: dict[str, str]) -> None:
        attributes = {key.lower(): value for key, value in attributes.items()}
        if name.lower() in _WORDS:
            self._take_text()
            self._word = attributes
        elif name.lower() in _SENTENCES:
            self.finish()
            self._sentence = attributes

    def end(self, name: str) -> None:
        if name.lower() in _WORDS:
            self._take_text()
            self._word = None
        elif name.lower() in _SENTENCES or (name.lower() == "p" and self._sentence is None):
            self.finish()
        elif self._word is None:
            self._take_text()

    def text(self, text: str) -> None:
        if self._word is not None or self._sentence is not None or self._rows:
            self._text.append(text)
        elif text.strip() and self._skipped != self.line:
            self._skipped = self.line
            self._source.note(TITLE, self.line)

    def _take_text(self) -> None:
        """A sentence's text outside any <w> is kept, as unlabelled words."""
        words, self._text = "".join(self._text).split(), []
        if words and (word := self._word) is not None:
            tag = next((word[key] for key in _TAG_ATTRIBUTES if key in word), "")
            lemma = word.get("lemma") or word.get("hw") or ""
            self._rows.append((" ".join(words), tag, lemma, self.line))
        else:
            self._rows += [(bare, "", "", self.line) for bare in words]
        check_length(len(self._rows), self._source, self.line)

    def finish(self) -> None:
        self._take_text()
        if self._rows:
            words, tags, lemmas, lines = map(list, zip(*self._rows, strict=True))
            own = self._sentence or {}
            name = own.get("xml:id") or own.get("id") or own.get("n")
            sentence = Sentence(words, tags if any(tags) else None, id=name, lemmas=lemmas)
            self.finished.append((sentence, lines))
        self._rows, self._sentence = [], None


def read_xml(source: Source) -> Iterator[Draft]:
    """Read the sentences of `source`, with the tags and lemmas in the words' attributes."""
    builder, parser = _XmlHandler(source), expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = builder.text
    try:
        parser.Parse("<root>")
        for builder.line, line in enumerate(source.lines(), 1):
            parser.Parse(_DECLARATION.sub("", line) + "\n")
            yield from builder.finished
            builder.finished.clear()
        parser.Parse("</root>", True)
    except expat.ExpatError as error:
        cause = f"this is not well-formed XML: {expat.ErrorString(error.code)}."
        raise source.error(min(error.lineno, builder.line), cause) from None
    builder.finish()
    yield from builder.finished


def write_xml(sentences: Iterable[Sentence]) -> Iterator[str]:
    """Give an XML document in pieces, with an <s> element for each of `sentences`."""
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<text>\n'
    for number, sentence in enumerate(sentences, 1):
        lemmas = filled(sentence.lemmas, len(sentence.words), "")
        words = map(_word_element, sentence.words, only_tags(sentence), lemmas)
        name = (sentence.id or str(number)).translate(_ESCAPES)
        yield f'<s n="{name}">{" ".join(words)}</s>\n'
    yield "</text>\n"


def _word_element(word: str, tag: str, lemma: str) -> str:
    given = {"pos": tag, "lemma": lemma}
    attributes = "".join(f' {key}="{x.translate(_ESCAPES)}"' for key, x in given.items() if x)
    return f"<w{attributes}>{word.translate(_ESCAPES)}</w>"
