"""Raw text and corpora, as batches of work."""

from collections.abc import Iterable, Iterator
from pathlib import PurePath

from spacy_indic_hmm.corpus import TEXT, Sentence, Source, detect, read_source
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.progress import track
from spacy_indic_hmm.text.sentences import passages, split_passage
from spacy_indic_hmm.workflows.tagging.job import Input
from spacy_indic_hmm.workflows.tagging.labelling import BATCH_WORDS, batches

Batch = list[str | Sentence]
"""Passages of raw text stay whole, so that whoever labels them also tokenizes them."""

CHARACTERS_A_WORD = 5

_SHEET_SUFFIXES = {".csv", ".tsv", ".xlsx", ".xlsm"}


def read_batches(sources: Iterable[Source], options: Input) -> Iterator[Batch]:
    items = (item for source in sources for item in _items(source, options))
    if options.line_buffered:
        return ([item] for item, _ in items)
    return batches(track(items, "Tagging", "passages"), BATCH_WORDS)


def sentences_of(batch: Batch) -> list[Sentence]:
    sentences = []
    for item in batch:
        if isinstance(item, str):
            sentences += [Sentence(words, spaces=spaces) for words, spaces in split_passage(item)]
        else:
            sentences.append(item)
    return sentences


def _items(source: Source, options: Input) -> Iterator[tuple[str | Sentence, int]]:
    # Recognising a format, or wrapped lines, would wait for lines that are yet to be typed.
    format = options.format or (TEXT if options.line_buffered else _detect(source))
    if format != TEXT:
        return ((sentence, len(sentence.words)) for sentence in read_source(source, format))
    texts = source.lines() if options.line_buffered else passages(source.lines())
    return ((text, 1 + len(text) // CHARACTERS_A_WORD) for text in texts)


def _detect(source: Source) -> str:
    """Refuse a spreadsheet of texts: as raw text, its ids and headings would be tagged too."""
    suffix = PurePath(source.name.lower().removesuffix(".gz")).suffix
    if suffix not in _SHEET_SUFFIXES:
        return detect(source)
    if suffix in (".csv", ".tsv") and ((found := detect(source)) != TEXT or source.is_empty):
        return found
    raise IndicHmmError(
        f"{source.name} is a spreadsheet. Name the column that holds the text with --text-column, "
        "or read a CSV or TSV file as plain text with --from text."
    )
