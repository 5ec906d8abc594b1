"""`--to phrases` for raw text, corpora or JSON Lines: one table, with each record's other keys."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice
from typing import Any

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.corpus.sheets.cells import Cell, distinct_headings
from spacy_indic_hmm.corpus.text_column import SAMPLE_ROWS, json_cells
from spacy_indic_hmm.model.annotator import Annotator
from spacy_indic_hmm.tagging import phrases


def table(
    sentences: Iterable[Sentence], model: Annotator
) -> tuple[list[str], Iterator[list[Cell]]]:
    """Give the headings and the rows of the phrase table for `sentences`, labelled by `model`.

    A record's other keys get columns only if they occur in the first `SAMPLE_ROWS` sentences.
    """
    rest = iter(sentences)
    first = list(islice(rest, SAMPLE_ROWS))
    keys = list(dict.fromkeys(key for sentence in first for key in _other_keys(sentence)))
    own = ["row", "file", *phrases.headings(model)]
    row, file, *own = distinct_headings(own, keys, prefix="hmm_")
    return [row, file, *keys, *own], _rows(chain(first, rest), keys, model)


def _rows(sentences: Iterable[Sentence], keys: list[str], model: Annotator) -> Iterator[list[Cell]]:
    """Give the rows. Each starts with the line and the file where its passage or record begins."""
    number = 1
    for place, group in groupby(sentences, lambda sentence: str(sentence.place)):
        some, (file, _, line) = list(group), place.rpartition(":")
        start = [int(line), file, *json_cells(_other_keys(some[0]), keys, place)]
        is_record = some[0].notes or _other_keys(some[0])
        for cells in phrases.rows_of_text(some, model, number):
            if is_record or phrases.has_phrase(cells):
                yield [*start, *cells]
        number += sum(bool(sentence.words) for sentence in some)


def _other_keys(sentence: Sentence) -> dict[str, Any]:
    notes = sentence.notes or {}
    if isinstance(columns := notes.get("columns"), dict):  # The sentence is from a record's text.
        return columns
    # A treebank's sentence id is a comment, not a key of a record, so it gets no column.
    return {"id": sentence.id, **notes} if sentence.id and not sentence.extras else notes
