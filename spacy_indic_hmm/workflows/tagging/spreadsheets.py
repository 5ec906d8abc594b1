"""One column of a spreadsheet labelled, with each row's number and other cells beside it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, tee
from typing import IO

from spacy_indic_hmm.corpus import Sentence, Source, chunks, open_output
from spacy_indic_hmm.corpus.formats.roles import LAYER_OF, parse_roles
from spacy_indic_hmm.corpus.sheets import writing
from spacy_indic_hmm.corpus.sheets.cells import Cell, Row, as_text, heading_key
from spacy_indic_hmm.corpus.sheets.reading import Sheet, read_sheet
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.files import StrPath
from spacy_indic_hmm.progress import track
from spacy_indic_hmm.text.sentences import split_sentences
from spacy_indic_hmm.workflows.tagging import notes
from spacy_indic_hmm.workflows.tagging.inputs import CHARACTERS_A_WORD
from spacy_indic_hmm.workflows.tagging.job import Job, Output
from spacy_indic_hmm.workflows.tagging.labelling import Labelling, batches
from spacy_indic_hmm.workflows.tagging.workers import Workers

FORMATS = (*writing.FORMATS, *notes.FORMATS)

Results = Iterable[tuple[Row, list[Sentence]]]


def tag_sheet(job: Job, sources: Iterable[Source], output: StrPath, workers: Workers) -> None:
    """Label `job.input.text_column` in the one file of `sources`."""
    form = job.output
    if form.format not in FORMATS:
        raise IndicHmmError(
            f"{form.format} has no place for a row's number and cells. "
            f"With --text-column, write one of {', '.join(FORMATS)}."
        )
    if form.wide and form.format not in writing.FORMATS:
        raise IndicHmmError(f"--wide is for {', '.join(writing.FORMATS)}.")
    with open_output(output) as file:
        for source in sources:
            sheet = read_sheet(source, job.input.text_column or "", job.input.sheet)
            results = _results(sheet, workers)
            if form.format in notes.FORMATS:
                file.writelines(_with_notes(sheet, results, form))
            else:
                _write_table(sheet, results, form, workers.labelling.roles, file)


def _results(sheet: Sheet, workers: Workers) -> Results:
    rows, ahead = tee(track(sheet.rows, "Tagging", "rows"))
    texts = (as_text(row.cells[sheet.column]) for row in ahead)
    work = batches((text, 1 + len(text) // CHARACTERS_A_WORD) for text in texts)
    return zip(rows, chain.from_iterable(workers.map(_labelled, work)), strict=True)


def _labelled(labelling: Labelling, texts: list[str]) -> list[list[Sentence]]:
    found = [[Sentence(w, spaces=spaces) for w, spaces in split_sentences(text)] for text in texts]
    labelling.label(list(chain.from_iterable(found)))
    return found


def _others(cells: Sequence[Cell], sheet: Sheet) -> list[Cell]:
    """Repeating the text beside each of its words would make the output quadratic."""
    return [*cells[: sheet.column], *cells[sheet.column + 1 :]]


def _with_notes(sheet: Sheet, results: Results, form: Output) -> Iterator[bytes]:
    names = _distinct(map(str, _others(sheet.headings, sheet)), taken=[], prefix="another_")
    for row, sentences in results:
        cells = dict(zip(names, _others(row.cells, sheet), strict=True))
        for number, sentence in enumerate(sentences or [Sentence([])], 1):
            sentence.id = f"{row.number}-{number}"
            yield notes.with_notes(sentence, {"row": row.number, "columns": cells}, form)


def _write_table(
    sheet: Sheet, results: Results, form: Output, filled: list[str], file: IO[bytes]
) -> None:
    roles = parse_roles(form.columns) if form.columns else ["word", *filled]
    roles = [role for role in roles if role == "word" or role in LAYER_OF]
    if missing := set(roles) - {"word", *filled}:
        raise IndicHmmError(f"There is no {min(missing)} to write, only word,{','.join(filled)}.")
    form = replace(form, chunk_encoding=chunks.encoding_name(form.chunk_encoding))
    kept = sheet.headings if form.wide else _others(sheet.headings, sheet)
    own = [f"{role}s" for role in roles] if form.wide else ["sentence", "position", *roles]
    number, *own = _distinct(["row", *own], taken=sheet.headings, prefix="hmm_")
    if form.format == "xlsx" and not sheet.is_workbook:
        results = ((writing.with_numbers(row), sentences) for row, sentences in results)
    rows = _wide(results, roles, form) if form.wide else _long(sheet, results, roles, form)
    # Excel takes a CSV file without a byte-order mark for ANSI, so its users get one back.
    marked = sheet.is_workbook or sheet.has_byte_order_mark
    writing.write_table(file, form.format, [number, *kept, *own], rows, marked=marked)


def _long(sheet: Sheet, results: Results, roles: list[str], form: Output) -> Iterator[list[Cell]]:
    for row, sentences in results:
        start = [row.number, *_others(row.cells, sheet)]
        if not sentences:
            yield [*start, *[None] * (2 + len(roles))]
        for number, sentence in enumerate(sentences, 1):
            columns = [_column(sentence, role, form) for role in roles]
            for position, cells in enumerate(zip(*columns, strict=True), 1):
                yield [*start, number, position, *cells]


def _wide(results: Results, roles: list[str], form: Output) -> Iterator[list[Cell]]:
    for row, sentences in results:
        layers = (
            (as_text(cell) or "_" for s in sentences for cell in _column(s, role, form))
            for role in roles
        )
        yield [row.number, *row.cells, *map(" ".join, layers)]


def _column(sentence: Sentence, role: str, form: Output) -> Sequence[Cell]:
    if role == "confidence":
        return [round(value, 4) for value in sentence.confidence or ()]
    if role == "chunk" and form.chunk_encoding != "bio":
        return chunks.convert(sentence.chunks or [], "bio", form.chunk_encoding)
    cells: Sequence[Cell] = getattr(sentence, LAYER_OF.get(role, "words"))
    return cells


def _distinct(names: Iterable[str], taken: Sequence[str], prefix: str) -> list[str]:
    """The user's headings stay as they are, since joins depend on them."""
    used = set(map(heading_key, taken))
    distinct = []
    for name in names:
        while heading_key(name) in used:
            name = prefix + name
        used.add(heading_key(name))
        distinct.append(name)
    return distinct
