"""Label open inputs and write one output, in memory that does not grow with the inputs."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import IO

from spacy_indic_hmm.corpus import FORMATS, Sentence, Source, by_role, byte_order_mark, open_output
from spacy_indic_hmm.corpus.formats.inline import SEPARATORS
from spacy_indic_hmm.corpus.formats.sentence_ids import SentenceIds
from spacy_indic_hmm.corpus.sheets.writing import write_table
from spacy_indic_hmm.corpus.texts import Item, sentences_of
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.files import StrPath
from spacy_indic_hmm.model import Model
from spacy_indic_hmm.tagging import nbest
from spacy_indic_hmm.tagging.inputs import read_batches
from spacy_indic_hmm.tagging.job import Job, Output
from spacy_indic_hmm.tagging.workers import Workers

# In these formats, batches can be written separately and concatenated. The other formats have a
# header, or number their sentences from the start of the file.
_JOINABLE = {"conllu", "conllx", "jsonl", "brackets", *SEPARATORS}
_UNLABELLED = {"tokens", "text"}
# Only the parent process knows which sentence ids the earlier batches used. So a worker writes a
# placeholder: a number that is unique within the batch, then the sentence's own id, if any. The
# parent replaces each placeholder with the final id.
_UNSETTLED_ID = re.compile(rb"^# sent_id = \0[0-9]+\0(.*)", re.MULTILINE)


def tag_sources(job: Job, sources: Iterable[Source], output: StrPath, workers: Workers) -> None:
    """Label `sources`, which hold raw text, corpora or a spreadsheet, as `job` says.

    `workers` has the model, and does the labelling. `output` is the path to write, or "-" for
    standard output.
    """
    form, roles = job.output, job.request.roles(workers.model)
    holds_cells = form.format in FORMATS and FORMATS[form.format].noted
    holds_cells &= not (form.wide or form.phrases)
    if job.input.text_column is not None and not holds_cells:
        from spacy_indic_hmm.tagging.spreadsheets import tag_sheet

        tag_sheet(job, sources, output, workers)
        return
    if form.phrases:
        _tag_phrases(job, sources, output, workers)
        return
    _check(job, roles)
    with open_output(output) as file:
        file.write(byte_order_mark(output, form.format))
        replaced = [layer for layer in workers.model.writes if layer not in job.request.keep]
        batches = read_batches(
            sources, job.input, form.format, replaced, with_places=bool(job.request.nbest)
        )
        if job.input.line_buffered:
            batches, form = _flushing(batches, file), _with_columns(form, roles)
        if job.request.nbest:
            found = workers.map(partial(nbest.find, job), batches)
            form.write(nbest.ranked(chain.from_iterable(found)), file)
        elif workers.count > 1 and form.format in _JOINABLE:
            file.writelines(_with_ids(workers.map(partial(_written, job), batches)))
        else:
            form.write(chain.from_iterable(workers.map(partial(_labelled, job), batches)), file)


def _tag_phrases(job: Job, sources: Iterable[Source], output: StrPath, workers: Workers) -> None:
    from spacy_indic_hmm.tagging.phrase_table import table

    format, batches = job.output.format, read_batches(sources, job.input, with_places=True)
    sentences = chain.from_iterable(workers.map(partial(_labelled, job), batches))
    with open_output(output) as file:
        headings, rows = table(sentences, str(workers.model.card.get("language")))
        write_table(file, format, headings, rows, marked=bool(byte_order_mark(output, format)))


def _check(job: Job, roles: list[str]) -> None:
    """Refuse a format that would drop all of the labels, or the confidence that was asked for."""
    format = job.output.format
    layers = [by_role()[role] for role in roles]
    needed = {one.name for one in layers if not one.has_labels} or {one.name for one in layers}
    if not any(name in FORMATS[format].holds for name in needed) and format not in _UNLABELLED:
        able = ", ".join(n for n, one in FORMATS.items() if all(x in one.holds for x in needed))
        lost = " or ".join(sorted(needed))
        raise IndicHmmError(f"{format} has no place for {lost}. Write one of {able}.")
    job.output.write([], io.BytesIO())  # Refuses options that do not go together.


def _labelled(job: Job, model: Model, batch: Sequence[Item]) -> list[Sentence]:
    sentences = list(sentences_of(batch, job.input.rules))
    model.label([sentence for sentence in sentences if sentence.words], job.request.keep)
    return sentences


def _written(job: Job, model: Model, batch: Sequence[Item]) -> bytes:
    sentences, form = _labelled(job, model, batch), job.output
    for place, sentence in enumerate(sentences) if form.format == "conllu" else ():
        sentence.id = f"\0{place}\0{sentence.id or ''}"
    file = io.BytesIO()
    form.write(sentences, file)
    return file.getvalue()


def _with_ids(written: Iterable[bytes]) -> Iterator[bytes]:
    ids = SentenceIds()

    def settled(mark: re.Match[bytes]) -> bytes:
        return f"# sent_id = {ids.take(mark[1].decode())}".encode()

    return (_UNSETTLED_ID.sub(settled, content) for content in written)


def _flushing(batches: Iterable[Sequence[Item]], file: IO[bytes]) -> Iterator[Sequence[Item]]:
    for batch in batches:
        yield batch
        file.flush()


def _with_columns(form: Output, roles: list[str]) -> Output:
    """Fix a table's columns now, or its writer would wait for many sentences to choose them."""
    if form.columns or not FORMATS[form.format].tabular:
        return form
    return replace(form, columns=",".join(["word", *roles]))
