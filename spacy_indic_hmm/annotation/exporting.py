"""Export sentences to a spreadsheet with a row for each token, and similar words together."""

import hashlib
import heapq
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from statistics import fmean
from typing import IO, Any

from spacy_indic_hmm.annotation.keys import Key, heading_with
from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.corpus.sheets.cells import Cell
from spacy_indic_hmm.corpus.sheets.new_workbooks import new_workbook
from spacy_indic_hmm.corpus.sheets.workbooks import MAX_ROWS
from spacy_indic_hmm.corpus.texts import Item, sentences_of
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.model import Model
from spacy_indic_hmm.progress import track
from spacy_indic_hmm.text.folding import fold
from spacy_indic_hmm.text.keys import normalize
from spacy_indic_hmm.text.rules import TextRules

Numbered = tuple[int, Sentence]
"""A sentence and its place in the text, from 1."""

_CONTEXT_WORDS = 8
_CONTEXT_CHARACTERS = 200
_WIDTHS = {"token": 8, "sentence": 10, "before": 45, "word": 18, "after": 45, "tag": 12}
_SUGGESTION_WIDTHS = {"suggested": 12, "confidence": 12}


def suggested(
    batches: Iterable[Sequence[Item]], rules: TextRules, model: Model | None
) -> Iterator[Numbered]:
    """Yield the sentences in `batches`, numbered from 1, with the tags that `model` suggests.

    `rules` say how raw text is split into sentences and tokens. The labels that a corpus already
    has are dropped. If `model` is None, the sentences stay untagged.
    """

    def prepared(batch: Sequence[Item]) -> list[Sentence]:
        sentences = [
            Sentence(s.words, spaces=s.spaces) for s in sentences_of(batch, rules) if s.words
        ]
        if model:
            model.label(sentences)
        return sentences

    return enumerate(chain.from_iterable(map(prepared, batches)), 1)


def least_certain(sentences: Iterable[Numbered], count: int) -> list[Numbered]:
    """Choose the `count` `sentences` whose tags have the lowest mean confidence.

    A repeated sentence is chosen at most once. The result is in the order of the text.
    """
    heap: list[tuple[float, int, Sentence]] = []
    held: set[tuple[str, ...]] = set()
    for number, sentence in sentences:
        if (words := tuple(sentence.words)) not in held:
            held.add(words)
            heapq.heappush(heap, (-fmean(sentence.confidence or [1]), -number, sentence))
        if len(heap) > count:
            held.remove(tuple(heapq.heappop(heap)[2].words))
    return sorted((-number, sentence) for _, number, sentence in heap)


def export(
    sentences: Iterable[Numbered], tags: Sequence[str], file: IO[bytes], *, in_order: bool = False
) -> tuple[int, int]:
    """Write `sentences` to `file` as an xlsx workbook, and give its sentence and token counts.

    `tags` are the tags that the annotator may choose from. With `in_order`, the rows keep the order
    of the text. Otherwise they are sorted so that similar words are adjacent.
    """
    chosen = _within_limit(sentences)
    has_model = chosen[0][1].confidence is not None
    widths = {**_WIDTHS, **(_SUGGESTION_WIDTHS if has_model else {}), heading_with(tags): 16}
    tokens = list(_tokens(chosen))
    if not in_order:
        tokens.sort(key=_likeness)
    rows = (_row(*token) for token in track(tokens, "Writing", "tokens"))
    with new_workbook(file) as book:
        sheet = book.add_sheet("annotate", chain([list(widths)], rows))
        _lay_out(sheet, widths, len(tokens), len(tags))
        book.add_sheet("tags", ([tag] for tag in tags))
    return len(chosen), len(tokens)


def _within_limit(sentences: Iterable[Numbered]) -> list[Numbered]:
    chosen, total = [], 0
    for number, sentence in sentences:
        chosen.append((number, sentence))
        total += len(sentence.words)
        if total >= MAX_ROWS:
            raise IndicHmmError(
                f"A sheet holds at most {MAX_ROWS - 1:,} tokens. "
                "Give less text, or choose from it with --least-certain."
            )
    if not chosen:
        raise IndicHmmError("The input has no words to annotate.")
    return chosen


def _tokens(chosen: Sequence[Numbered]) -> Iterator[tuple[Key, Sentence, int]]:
    total = sum(len(sentence.words) for _, sentence in chosen)
    content = repr([(number, sentence.words) for number, sentence in chosen])
    name = hashlib.sha256(content.encode()).hexdigest()[:8]
    token = 0
    for number, sentence in chosen:
        for place, word in enumerate(sentence.words):
            token += 1
            space = sentence.spaces[place] if sentence.spaces else True
            yield Key(name, total, token, number, space, word), sentence, place


def _likeness(token: tuple[Key, Sentence, int]) -> tuple[str, ...]:
    """A sort key that groups a word's spellings, and then the uses that probably share a tag."""
    key, sentence, place = token
    tag = sentence.tags[place] if sentence.tags else None
    following = "".join(sentence.words[place + 1 : place + 2])
    return normalize(key.word), fold(key.word), key.word, tag or "", fold(following)


def _row(key: Key, sentence: Sentence, place: int) -> list[Cell]:
    words = sentence.words
    before = " ".join(words[max(0, place - _CONTEXT_WORDS) : place])[-_CONTEXT_CHARACTERS:]
    after = " ".join(words[place + 1 : place + 1 + _CONTEXT_WORDS])[:_CONTEXT_CHARACTERS]
    tag = sentence.tags[place] if sentence.tags else None
    suggestion = [tag, round(sentence.confidence[place], 3)] if sentence.confidence else []
    return [key.token, key.sentence, before, key.word, after, tag, *suggestion, str(key)]


def _lay_out(sheet: Any, widths: dict[str, int], rows: int, tags: int) -> None:
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    letters = {name: get_column_letter(place) for place, name in enumerate(widths, 1)}
    for name, width in widths.items():
        sheet.column_dimensions[letters[name]].width = width
    sheet.freeze_panes = "A2"
    # Sorting by the filter's buttons moves whole rows.
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(widths))}{rows + 1}"
    drop_down = DataValidation(
        type="list",
        formula1=f"tags!$A$1:$A${tags}",
        allow_blank=True,
        showErrorMessage=True,
        error="Choose a tag from the list.",
    )
    drop_down.add("{0}2:{0}{1}".format(letters["tag"], rows + 1))
    sheet.data_validations.append(drop_down)
