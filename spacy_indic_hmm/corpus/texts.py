"""Read a file that may be raw text or a corpus, for every command that takes both."""

import json
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

from spacy_indic_hmm.corpus.detection import TEXT, DoubtError, detect
from spacy_indic_hmm.corpus.formats import jsonl
from spacy_indic_hmm.corpus.problems import CorpusError
from spacy_indic_hmm.corpus.reading import read_source
from spacy_indic_hmm.corpus.sentence import Sentence
from spacy_indic_hmm.corpus.sheets.cells import as_text
from spacy_indic_hmm.corpus.source import Source
from spacy_indic_hmm.text.lines import group_lines
from spacy_indic_hmm.text.rules import DEFAULT_RULES, TextRules
from spacy_indic_hmm.text.sentences import passages, split_passage, split_sentences

TEXT_KEY = "text"
_MOST_WITHOUT_TEXT = 1000
"""If this many objects at the start all lack the key, it is taken to be the wrong key."""


class Text(NamedTuple):
    """Raw `text`, with the `place` that it was read from, as in "file:line"."""

    text: str
    place: str
    notes: dict[str, Any] | None = None
    """For a sheet's cell or a JSON object's text: its `row`, and the other `columns`."""

    @classmethod
    def of_row(cls, source: Source, row: int, text: str, others: dict[str, Any]) -> "Text":
        """Make the `text` found in the row numbered `row` of `source`.

        `others` has the row's other cells, by heading.
        """
        return cls(text, f"{source.name}:{row}", {"row": row, "columns": others})

    def sentences(self, rules: TextRules) -> list[Sentence]:
        """Tokenize the text and split it into sentences by `rules`.

        A row without words gives one empty sentence, to carry the row's notes.
        """
        found = [
            Sentence(words, spaces=spaces, notes=self.notes, place=self.place)
            for words, spaces in split_sentences(self.text, rules)
        ]
        if self.notes:
            found = found or [Sentence([], notes=self.notes, place=self.place)]
            for number, sentence in enumerate(found, 1):
                sentence.id = f"{self.notes['row']}-{number}"
        return found


Item = str | Text | Sentence
"""Raw text stays whole, so that a worker process can tokenize it. A str is one passage."""


def text_or_corpus(source: Source) -> str:
    """Give the name of the corpus format of `source`, or `TEXT` if it is raw text.

    A spreadsheet of texts is refused, since reading it as raw text would turn its ids into words.
    """
    try:
        found = detect(source)
    except DoubtError as error:
        if source.is_sheet:
            error.args = (f"{error} To tag one column's text, pass --text-column.",)
        raise
    if found == TEXT and source.is_sheet and not source.is_empty:
        cause = "this is a spreadsheet, and indic-hmm tag needs its --text-column"
        raise DoubtError(source, cause, "--columns")
    return found


def format_without_flags(source: Source) -> str:
    """Give `text_or_corpus` of `source`, for an input that --from does not apply to.

    If the format is in doubt, the error advises converting the file instead of passing --from.
    """
    try:
        return text_or_corpus(source)
    except DoubtError as error:
        raise CorpusError(
            f"{error.cause} Rewrite it as CoNLL-U first, with indic-hmm convert or indic-hmm tag, "
            "whose --from names its format."
        ) from None


def read_items(
    source: Source, format: str, rules: TextRules = DEFAULT_RULES, *, with_places: bool = False
) -> Iterator[Item]:
    """Give the sentences of `source` if it is a corpus, or its passages if it is raw text.

    `format` is a corpus format or `TEXT`. JSON Lines without lists of words gives a `Text` per
    object. `rules` say how lines join into passages. With `with_places`, each passage is a `Text`
    with its file and line, rather than a str.
    """
    if format == "jsonl" and not _has_words(source):
        return json_texts(source, TEXT_KEY)
    if format != TEXT:
        return read_source(source, format)
    return _placed_passages(source, rules) if with_places else passages(source.lines(), rules)


def sentences_of(items: Iterable[Item], rules: TextRules = DEFAULT_RULES) -> Iterator[Sentence]:
    """Turn `items` from `read_items` into sentences, splitting any raw text by `rules`."""
    for item in items:
        if isinstance(item, str):
            for words, spaces in split_passage(item, rules):
                yield Sentence(words, spaces=spaces)
        elif isinstance(item, Text):
            yield from item.sentences(rules)
        else:
            yield item


def json_texts(source: Source, key: str) -> Iterator[Text]:
    """Give the text under `key` in each JSON object of `source`, with the other keys as notes."""
    records, first = jsonl.objects(source), []
    for line, record in islice(records, _MOST_WITHOUT_TEXT):
        first.append((line, record))
        if key in record:
            break
    if first and key not in first[-1][1]:
        keys = ", ".join(map(json.dumps, list(first[0][1])[:30]))
        cure = "Name the key that holds the text with --text-column."
        raise source.error(first[0][0], f'the object has no "{key}", only {keys}. {cure}')
    for line, record in chain(first, records):
        text = record.pop(key, None)
        if isinstance(text, list | dict):
            raise source.error(line, f'"{key}" must be a string.')
        yield Text.of_row(source, line, as_text(text), record)


def _has_words(source: Source) -> bool:
    first = source.first_line()
    try:
        return not first or jsonl.words_of(json.loads(first)) is not None
    except (ValueError, AttributeError, RecursionError):
        return True  # The corpus reader says what is wrong.


def _placed_passages(source: Source, rules: TextRules) -> Iterator[Text]:
    numbers: deque[int] = deque()

    def lines() -> Iterator[str]:
        for number, line in enumerate(source.lines(), 1):
            for piece in line.splitlines() or [""]:
                numbers.append(number)
                yield piece

    for group in group_lines(lines(), rules):
        first, *_ = (numbers.popleft() for _ in group)
        yield Text(" ".join(group), f"{source.name}:{first}")
