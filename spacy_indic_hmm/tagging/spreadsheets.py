"""Label one column of a spreadsheet, and keep each row's number and other cells in the output."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, count, repeat, tee
from operator import attrgetter, methodcaller

from spacy_indic_hmm.chunk_encodings import encoding_name
from spacy_indic_hmm.corpus import (
    Sentence,
    Source,
    SpanLayer,
    by_role,
    byte_order_mark,
    chunks,
    open_output,
)
from spacy_indic_hmm.corpus.guessing.roles import parse_roles
from spacy_indic_hmm.corpus.layers import ProbabilityLayer
from spacy_indic_hmm.corpus.sheets import writing
from spacy_indic_hmm.corpus.sheets.cells import Cell, Row, as_text, distinct_headings
from spacy_indic_hmm.corpus.text_column import Sheet, read_sheet
from spacy_indic_hmm.corpus.texts import Text
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.files import StrPath
from spacy_indic_hmm.model.annotator import Annotator
from spacy_indic_hmm.progress import track
from spacy_indic_hmm.tagging import phrases
from spacy_indic_hmm.tagging.inputs import batches
from spacy_indic_hmm.tagging.job import Job, Output
from spacy_indic_hmm.tagging.language_column import text_cells, text_headings
from spacy_indic_hmm.tagging.workers import Workers
from spacy_indic_hmm.text.rules import TextRules

Results = Iterable[tuple[Row, list[Sentence]]]


def tag_sheet(job: Job, sources: Iterable[Source], output: StrPath, workers: Workers) -> None:
    """Label the column `job.input.text_column`, and write a table to the path `output`.

    `sources` must hold a single file. `workers` has the model, and does the labelling.
    """
    if job.output.format not in writing.FORMATS and not job.output.phrases:
        raise IndicHmmError(
            f"With --text-column, write one of {', '.join(writing.FORMATS)} or, without --wide, "
            f"conllu or jsonl: {job.output.format} has no place for a row's number and cells."
        )
    with open_output(output) as file:
        for source in sources:
            sheet = read_sheet(source, job.input.text_column or "", job.input.sheet)
            results = _results(sheet, job.input.rules, workers)
            # If the input is a workbook or has a byte-order mark, even standard output gets a mark.
            marked = sheet.is_workbook or sheet.has_byte_order_mark
            marked |= bool(byte_order_mark(output, job.output.format))
            headings, rows = _table(sheet, results, job, workers.model)
            writing.write_table(file, job.output.format, headings, rows, marked=marked)


def _results(sheet: Sheet, rules: TextRules, workers: Workers) -> Results:
    rows, ahead = tee(track(sheet.rows, "Tagging", "rows"))
    work = batches(as_text(row.cells[sheet.column]) for row in ahead)
    labelled = workers.map(partial(_labelled, rules), work)
    return zip(rows, chain.from_iterable(labelled), strict=True)


def _labelled(rules: TextRules, model: Annotator, texts: list[str]) -> list[list[Sentence]]:
    found = [Text(text, "").sentences(rules) for text in texts]
    model.label(list(chain.from_iterable(found)), sizes=list(map(len, found)))
    return found


def _table(
    sheet: Sheet, results: Results, job: Job, model: Annotator
) -> tuple[list[str], Iterator[Sequence[Cell]]]:
    """Give the headings and the rows."""
    form = replace(job.output, chunk_encoding=encoding_name(job.output.chunk_encoding))
    roles = _roles(form, job.request.roles(model))
    if form.format == "xlsx" and not sheet.is_workbook:
        results = ((writing.with_numbers(row), sentences) for row, sentences in results)
    if form.phrases:
        own, rows = phrases.headings(model), _phrases(sheet, results, model)
    elif form.wide:
        own = [*text_headings(model), *map(_plural, roles)]
        rows = _wide(results, roles, form, model)
    else:
        own = [*text_headings(model), "sentence", "position", *roles]
        rows = _long(sheet, results, roles, form, model)
    # Repeating the text beside each of its words would make the output quadratic.
    kept = sheet.headings if form.wide else sheet.others(sheet.headings)
    # The user's headings stay as they are, since joins depend on them.
    number, *own = distinct_headings(["row", *own], taken=sheet.headings, prefix="hmm_")
    return [number, *kept, *own], rows


def _roles(form: Output, filled: list[str]) -> list[str]:
    roles = parse_roles(form.columns) if form.columns else ["word", *filled]
    roles = [role for role in roles if role == "word" or role in by_role()]
    if missing := set(roles) - {"word", *filled}:
        raise IndicHmmError(f"There is no {min(missing)} to write, only word,{','.join(filled)}.")
    return roles


def _plural(role: str) -> str:
    return {"entity": "entities", "feats": "feats"}.get(role, f"{role}s")


def _phrases(sheet: Sheet, results: Results, model: Annotator) -> Iterator[Sequence[Cell]]:
    for row, sentences in results:
        start = [row.number, *sheet.others(row.cells)]
        yield from ([*start, *cells] for cells in phrases.rows_of_text(sentences, model))


def _long(
    sheet: Sheet, results: Results, roles: list[str], form: Output, model: Annotator
) -> Iterator[Sequence[Cell]]:
    readers = [_reader(role, form) for role in roles]
    for row, sentences in results:
        start = [row.number, *sheet.others(row.cells), *text_cells(model, sentences)]
        if not sentences:
            yield [*start, *[None] * (2 + len(roles))]
        for number, sentence in enumerate(sentences, 1):
            same = map(repeat, [*start, number])
            yield from zip(*same, count(1), *(read(sentence) for read in readers), strict=False)


def _wide(
    results: Results, roles: list[str], form: Output, model: Annotator
) -> Iterator[Sequence[Cell]]:
    readers = [_reader(role, form) for role in roles]
    for row, sentences in results:
        layers = (chain.from_iterable(map(read, sentences)) for read in readers)
        yield [row.number, *row.cells, *text_cells(model, sentences), *map(_joined, layers)]


def _joined(cells: Iterable[Cell]) -> str:
    return " ".join([(cell if type(cell) is str else as_text(cell)) or "_" for cell in cells])


def _reader(role: str, form: Output) -> Callable[[Sentence], Sequence[Cell]]:
    """Give the function from a sentence to its cells in the column `role`."""
    if role == "word":
        return attrgetter("words")
    layer = by_role()[role]
    if isinstance(layer, SpanLayer) and form.chunk_encoding != "bio":
        return lambda sentence: chunks.convert(sentence.get(layer.name), "bio", form.chunk_encoding)
    if isinstance(layer, ProbabilityLayer):
        return lambda sentence: [round(value, 4) for value in sentence.get(layer.name)]
    return methodcaller("get", layer.name)
