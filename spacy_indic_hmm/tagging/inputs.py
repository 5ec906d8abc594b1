"""Read raw text, corpora or a spreadsheet's text column in batches for the model."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import TypeVar

from spacy_indic_hmm.corpus import FORMATS, LAYERS, TEXT, Sentence, Source
from spacy_indic_hmm.corpus.problems import EMPTY_TEXT, LOST_KEYS, Flaw
from spacy_indic_hmm.corpus.texts import Item, Text, read_items, text_or_corpus
from spacy_indic_hmm.progress import track
from spacy_indic_hmm.tagging.job import Input

T = TypeVar("T")

_BATCH_WORDS = 8000
"""Large enough to spread the overhead of a call, and small enough for the processor's cache."""
_CHARACTERS_A_WORD = 5


def read_batches(
    sources: Iterable[Source],
    options: Input,
    output: str = "",
    replaced: Sequence[str] = (),
    *,
    with_places: bool = False,
) -> Iterator[Sequence[Item]]:
    """Read `sources` as `options` say, and give batches of sentences or passages of raw text.

    Each source's summary of flaws also counts what the output will lack: the corpus's own labels in
    the layers `replaced`, and any cells of a row or keys of a JSON object that the format `output`
    cannot hold. With `with_places`, each passage carries its file and line.
    """
    items = (x for one in sources for x in _items(one, options, output, replaced, with_places))
    if options.line_buffered:
        return ([item] for item in items)
    return batches(track(items, "Tagging", "passages"))


def batches(items: Iterable[T]) -> Iterator[list[T]]:
    """Group `items`, which are sentences or texts, into lists of about `_BATCH_WORDS` words."""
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


def _items(
    source: Source, options: Input, output: str, replaced: Sequence[str], with_places: bool
) -> Iterator[Item]:
    if options.text_column is not None:
        from spacy_indic_hmm.corpus.text_column import read_texts

        texts = read_texts(source, options.text_column, options.sheet)
        return _counting_losses(texts, source, output)
    if options.line_buffered and options.format in (None, TEXT):
        return source.lines()  # Recognising a format would wait for lines yet to be typed.
    format = options.format or text_or_corpus(source)
    items = read_items(source, format, options.rules, with_places=with_places)
    items = _counting_replaced(items, source, replaced) if replaced and format != TEXT else items
    return _counting_losses(items, source, output) if output and format == "jsonl" else items


def _counting_losses(items: Iterable[Item], source: Source, output: str) -> Iterator[Item]:
    for item in items:
        if not isinstance(item, str) and item.notes and item.place:
            if not FORMATS[output].noted and item.notes.get("columns") != {}:
                source.flaws.note(LOST_KEYS, item.place)
            elif isinstance(item, Text) and output != "jsonl" and not item.text.strip():
                source.flaws.note(EMPTY_TEXT, item.place)
        yield item


def _counting_replaced(
    items: Iterable[Item], source: Source, layers: Sequence[str]
) -> Iterator[Item]:
    for item in items:
        if isinstance(item, Sentence) and (own := tuple(filter(item.get, layers))):
            source.flaws.note(_replaced(own), str(item.place))
        yield item


@cache
def _replaced(layers: tuple[str, ...]) -> Flaw:
    titles = ", ".join(LAYERS[layer].title for layer in layers)
    remedy = "replaced by the model's; --keep-tags or --tasks keeps them"
    names = f"sentence with its own {titles}", f"sentences with their own {titles}"
    return Flaw(*names, remedy, is_fault=False)
