"""Raw text, corpora and the texts of a sheet, as batches of work."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from spacy_indic_hmm.corpus import FORMATS, TEXT, Sentence, Source
from spacy_indic_hmm.corpus.problems import EMPTY_TEXT, LOST_KEYS
from spacy_indic_hmm.corpus.texts import Item, Text, read_items, text_or_corpus
from spacy_indic_hmm.progress import track
from spacy_indic_hmm.tagging.job import Input

T = TypeVar("T")

_BATCH_WORDS = 8000
"""Enough to hide the cost of a call, and little enough to stay in the processor's cache."""
_CHARACTERS_A_WORD = 5


def read_batches(
    sources: Iterable[Source], options: Input, output: str = "", *, with_places: bool = False
) -> Iterator[Sequence[Item]]:
    """What the format `output` cannot hold of a row or a JSON object is counted in the summary."""
    items = (item for one in sources for item in _items(one, options, output, with_places))
    if options.line_buffered:
        return ([item] for item in items)
    return batches(track(items, "Tagging", "passages"))


def batches(items: Iterable[T]) -> Iterator[list[T]]:
    """Group items by the words that they hold."""
    batch: list[T] = []
    words = 0
    for item in items:
        batch.append(item)
        if isinstance(item, Sentence):
            words += len(item.words)
        else:
            words += (
                1 + len(item.text if isinstance(item, Text) else str(item)) // _CHARACTERS_A_WORD
            )
        if words >= _BATCH_WORDS:
            yield batch
            batch, words = [], 0
    if batch:
        yield batch


def _items(source: Source, options: Input, output: str, with_places: bool) -> Iterator[Item]:
    if options.text_column is not None:
        from spacy_indic_hmm.corpus.text_column import read_texts

        texts = read_texts(source, options.text_column, options.sheet)
        return _counting_losses(texts, source, output)
    if options.line_buffered and options.format in (None, TEXT):
        return source.lines()  # Recognising a format would wait for lines yet to be typed.
    format = options.format or text_or_corpus(source)
    items = read_items(source, format, options.rules, with_places=with_places)
    return _counting_losses(items, source, output) if output and format == "jsonl" else items


def _counting_losses(items: Iterable[Item], source: Source, output: str) -> Iterator[Item]:
    for item in items:
        if not isinstance(item, str) and item.notes and item.place:
            if not FORMATS[output].noted and item.notes.get("columns") != {}:
                source.flaws.note(LOST_KEYS, item.place)
            elif isinstance(item, Text) and output != "jsonl" and not item.text.strip():
                source.flaws.note(EMPTY_TEXT, item.place)
        yield item
