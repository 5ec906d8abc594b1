"""From open inputs to one output, in memory that does not grow with them."""

import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import IO

from spacy_indic_hmm.corpus import FORMATS, Sentence, Source, open_output
from spacy_indic_hmm.corpus.formats.roles import LAYER_OF
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.files import StrPath
from spacy_indic_hmm.workflows.tagging import nbest
from spacy_indic_hmm.workflows.tagging.inputs import Batch, read_batches, sentences_of
from spacy_indic_hmm.workflows.tagging.job import Job, Output
from spacy_indic_hmm.workflows.tagging.labelling import Labelling
from spacy_indic_hmm.workflows.tagging.workers import Workers

# In these, batches can be written apart and joined. The rest have a header or count throughout.
_JOINABLE = {"conllu", "conllx", "jsonl", "underscore", "slash", "backslash", "brackets"}
_UNLABELLED = {"tokens", "text"}
# Only the parent knows how many sentences came before a batch, so a worker leaves this mark.
_UNNUMBERED = re.compile(rb"# sent_id = \0([0-9]+)")


def tag_sources(job: Job, sources: Iterable[Source], output: StrPath, workers: Workers) -> None:
    """Label raw text, corpora or a spreadsheet's column. `output` may be "-"."""
    if job.input.text_column is not None:
        from spacy_indic_hmm.workflows.tagging.spreadsheets import tag_sheet

        tag_sheet(job, sources, output, workers)
        return
    _check(job, workers.labelling.roles)
    with open_output(output) as file:
        batches = read_batches(sources, job.input)
        form = job.output
        if job.input.line_buffered:
            batches, form = _flushing(batches, file), _with_columns(form, workers.labelling)
        if job.request.nbest:
            nbest.write(chain.from_iterable(workers.map(nbest.find, batches)), form, file)
        elif workers.count > 1 and form.format in _JOINABLE:
            file.writelines(_numbered(workers.map(partial(_written, form), batches)))
        else:
            form.write(chain.from_iterable(workers.map(_labelled, batches)), file)


def _check(job: Job, roles: list[str]) -> None:
    """Refuse a format that would drop all of the labels, or the confidence that was asked for."""
    format = job.output.format
    needed = {"confidence"} if job.request.confidence else {LAYER_OF[role] for role in roles}
    if needed.isdisjoint(FORMATS[format].holds) and format not in _UNLABELLED:
        able = ", ".join(name for name, other in FORMATS.items() if needed <= set(other.holds))
        lost = " or ".join(sorted(needed))
        raise IndicHmmError(f"{format} has no place for {lost}. Write one of {able}.")
    job.output.write([], io.BytesIO())  # Refuses options that do not go together.


def _labelled(labelling: Labelling, batch: Batch) -> list[Sentence]:
    sentences = sentences_of(batch)
    labelling.label(sentences)
    return sentences


def _written(form: Output, labelling: Labelling, batch: Batch) -> tuple[bytes, int]:
    sentences = _labelled(labelling, batch)
    for place, sentence in enumerate(sentences, 1) if form.format == "conllu" else ():
        sentence.id = sentence.id or f"\0{place}"
    file = io.BytesIO()
    form.write(sentences, file)
    return file.getvalue(), len(sentences)


def _numbered(written: Iterable[tuple[bytes, int]]) -> Iterator[bytes]:
    before = 0

    def number(mark: re.Match[bytes]) -> bytes:
        return b"# sent_id = %d" % (before + int(mark[1]))

    for content, count in written:
        yield _UNNUMBERED.sub(number, content)
        before += count


def _flushing(batches: Iterable[Batch], file: IO[bytes]) -> Iterator[Batch]:
    for batch in batches:
        yield batch
        file.flush()


def _with_columns(form: Output, labelling: Labelling) -> Output:
    """Left to itself, a table would wait for many sentences before it chose its columns."""
    if form.columns or not FORMATS[form.format].tabular:
        return form
    return replace(form, columns=",".join(["word", *labelling.roles]))
