"""Label open inputs and write one output, in memory that does not grow with the inputs."""

import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import IO

from spacy_indic_hmm.corpus import FORMATS, Sentence, Source, by_role, byte_order_mark, open_output
from spacy_indic_hmm.corpus.formats.conll_writer import Block, blocks_of, blocks_of_layers, with_ids
from spacy_indic_hmm.corpus.formats.inline import SEPARATORS
from spacy_indic_hmm.corpus.sheets.writing import write_table
from spacy_indic_hmm.corpus.texts import Item, sentences_of
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.files import StrPath
from spacy_indic_hmm.model.annotator import Annotator
from spacy_indic_hmm.tagging import nbest
from spacy_indic_hmm.tagging.inputs import read_batches
from spacy_indic_hmm.tagging.job import Job, Output
from spacy_indic_hmm.tagging.workers import Workers
from spacy_indic_hmm.tasks import Batch
from spacy_indic_hmm.text.sentences import split_passages

# In these formats, batches can be written separately and concatenated. The other formats have a
# header, or number their sentences from the start of the file.
_JOINABLE = {"conllx", "jsonl", "brackets", *SEPARATORS}
_UNLABELLED = {"tokens", "text"}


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
        elif form.format == "conllu":
            blocks = chain.from_iterable(workers.map(partial(_conllu_blocks, job), batches))
            file.writelines(with_ids(blocks))
        elif workers.count > 1 and form.format in _JOINABLE:
            file.writelines(workers.map(partial(_written, job), batches))
        else:
            form.write(chain.from_iterable(workers.map(partial(_labelled, job), batches)), file)


def _tag_phrases(job: Job, sources: Iterable[Source], output: StrPath, workers: Workers) -> None:
    from spacy_indic_hmm.tagging.phrase_table import table

    format, batches = job.output.format, read_batches(sources, job.input, with_places=True)
    sentences = chain.from_iterable(workers.map(partial(_labelled, job), batches))
    with open_output(output) as file:
        headings, rows = table(sentences, workers.model)
        write_table(file, format, headings, rows, marked=bool(byte_order_mark(output, format)))


def _check(job: Job, roles: list[str]) -> None:
    """Refuse a format that would drop all of the labels, or the confidence that was asked for."""
    format = job.output.format
    layers = [by_role()[role] for role in roles]
    needed = {one.name for one in layers if one.describes} or {one.name for one in layers}
    if not any(name in FORMATS[format].holds for name in needed) and format not in _UNLABELLED:
        able = ", ".join(n for n, one in FORMATS.items() if all(x in one.holds for x in needed))
        lost = " or ".join(sorted(needed))
        raise IndicHmmError(f"{format} has no place for {lost}. Write one of {able}.")
    job.output.write([], io.BytesIO())  # Refuses options that do not go together.


def _labelled(job: Job, model: Annotator, batch: Sequence[Item]) -> list[Sentence]:
    texts = [list(sentences_of([item], job.input.rules)) for item in batch]
    worded = [[sentence for sentence in text if sentence.words] for text in texts if text]
    model.label(list(chain.from_iterable(worded)), job.request.keep, list(map(len, worded)))
    return list(chain.from_iterable(texts))


def _written(job: Job, model: Annotator, batch: Sequence[Item]) -> bytes:
    job.output.write(_labelled(job, model, batch), file := io.BytesIO())
    return file.getvalue()


def _conllu_blocks(job: Job, model: Annotator, batch: Sequence[Item]) -> list[Block]:
    """Raw text goes from the tokenizer to the writer in columns, without a `Sentence`."""
    passages = [item for item in batch if isinstance(item, str)]
    if len(passages) < len(batch):
        return list(blocks_of(one for one in _labelled(job, model, batch) if one.words))
    sentences, spaces, sizes = split_passages(passages, job.input.rules)
    labelled = Batch(sentences)
    labelled.sizes = list(filter(None, sizes))
    model.annotate(labelled)
    layers = {name: labelled.rows(name) for name in model.writes}
    return blocks_of_layers(sentences, {**layers, "spaces": spaces}, labelled.sentence_languages)


def _flushing(batches: Iterable[Sequence[Item]], file: IO[bytes]) -> Iterator[Sequence[Item]]:
    for batch in batches:
        yield batch
        file.flush()


def _with_columns(form: Output, roles: list[str]) -> Output:
    """Fix a table's columns now, or its writer would wait for many sentences to choose them."""
    if form.columns or not FORMATS[form.format].tabular:
        return form
    held = [role for role in roles if by_role()[role].name in FORMATS[form.format].holds]
    return replace(form, columns=",".join(["word", *held]))
