"""Tag many files on a Dask cluster, whose workers must see the same file system as the caller."""

import hashlib
import os
import shutil
import tempfile
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from spacy_indic_hmm.corpus import STANDARD_STREAM, Inputs, as_paths, list_files
from spacy_indic_hmm.corpus.problems import Flaws
from spacy_indic_hmm.errors import IndicHmmError, require
from spacy_indic_hmm.files import StrPath, atomic_write
from spacy_indic_hmm.model import bundled
from spacy_indic_hmm.progress import track
from spacy_indic_hmm.tagging.job import Job
from spacy_indic_hmm.tagging.streaming import tag_sources
from spacy_indic_hmm.tagging.workers import Tally, Workers

RECORDS = ".indic-hmm"
"""A subfolder of the output folder, for unfinished outputs and each finished output's stamp."""

_CONNECT_SECONDS = 10
_LONGEST_STEM = 50
_SUFFIXES = {"docbin": "spacy", "ssf-intra": "ssf", "indian": "pos"}
_OWN_SUFFIX = ("conllu", "conllx", "ssf", "csv", "tsv", "jsonl", "xml", "xlsx")
_loaded: dict[str, Workers] = {}


class FileReport(NamedTuple):
    """What became of one input file."""

    input: str
    output: Path
    status: str
    """"tagged", "skipped" or "failed"."""
    message: str = ""
    tally: Tally | None = None
    """The file's texts by language and script, if the model is a router."""


class _File(NamedTuple):
    name: str
    input: Path
    output: Path
    stamp: str
    """A fingerprint of the input file, the model and the options. A rerun skips an equal stamp."""

    @property
    def record(self) -> Path:
        return self.output.parent / RECORDS / f"{self.output.name}.done"

    def is_done(self) -> bool:
        made = self.output.is_file() and self.record.is_file()
        return made and self.record.read_bytes() == self.stamp.encode()


def tag_on_cluster(job: Job, paths: Inputs, folder: StrPath, address: str) -> Iterator[FileReport]:
    """Run `job` on each file in `paths`, and yield a report for each file as it finishes.

    Each input gets one output in `folder`. `address` is the Dask scheduler's. A file whose output
    is up to date is skipped, and a file that fails does not stop the others.
    """
    distributed = require("distributed", "--scheduler", package="dask[distributed]")
    folder = Path(folder).resolve()
    settings = _settings(job)
    tasks = _tasks(job, _inputs(paths, folder), folder, settings)
    (folder / RECORDS).mkdir(parents=True, exist_ok=True)
    waiting = []
    for task in tasks:
        if task.is_done():
            yield FileReport(task.name, task.output, "skipped")
        else:
            waiting.append(task)
    if waiting:
        yield from _run(distributed, address, _portable(job), settings, waiting)


def _inputs(paths: Inputs, folder: Path) -> list[str]:
    for path in as_paths(paths):
        if path == STANDARD_STREAM:
            raise IndicHmmError("A cluster cannot read standard input. Name files or folders.")
        if folder.is_relative_to(Path(path).resolve()):
            raise IndicHmmError(f"The output folder is within the input {path}. Choose another.")
    files = list_files(paths, flaws := Flaws())
    flaws.warn()
    return files


def _settings(job: Job) -> str:
    models = [hashlib.sha256(path.read_bytes()).hexdigest() for path in job.request.files()]
    return _digest(repr(replace(job, request=replace(job.request, model=" ".join(models)))))


def _portable(job: Job) -> Job:
    """Make the paths of a model and a detector absolute: workers have another working directory.

    A bundled model keeps its name, since each worker has its own copy.
    """
    model, choices = job.request.model, dict(job.request.choices)
    if model not in (bundled.AUTO, *bundled.names()):
        model = str(Path(model).resolve())
    if choices.get("detector"):
        choices["detector"] = str(Path(choices["detector"]).resolve())
    return replace(job, request=replace(job.request, model=model, choices=choices))


def _tasks(job: Job, names: Sequence[str], folder: Path, settings: str) -> list[_File]:
    format = job.output.format
    suffix = format if format in _OWN_SUFFIX else _SUFFIXES.get(format, "txt")
    tasks = {}
    for name in names:
        path = Path(name).resolve()
        status = path.stat()
        # Hashing the whole path keeps files of the same name apart, and gives a file the same
        # output name in every run.
        stem = path.name.lstrip(".").partition(".")[0][:_LONGEST_STEM]
        output = folder / f"{stem}-{_digest(str(path))[:12]}.{suffix}"
        stamp = f"{settings} {status.st_size} {status.st_mtime_ns}"
        tasks[path] = _File(name, path, output, stamp)
    return list(tasks.values())


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


def _run(
    distributed: Any, address: str, job: Job, settings: str, tasks: Sequence[_File]
) -> Iterator[FileReport]:
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise IndicHmmError(
            f"Cannot reach a Dask scheduler at {address} ({error}). Check that it is running."
        ) from None
    # A killed worker cannot remove its draft, so all drafts go in a folder that we remove.
    drafts = Path(tempfile.mkdtemp(dir=tasks[0].record.parent))
    try:
        with client:
            shutil.copymode(drafts.parent, drafts)
            if not client.nthreads():
                warnings.warn(f"Waiting for workers to join {address}.", stacklevel=2)
            # The job may hold a long word list. Submitted as a Dask task, the job is sent only
            # once, and survives the death of the worker that holds it.
            shared = client.submit(replace, job, pure=False)
            futures = {
                client.submit(_tag_file, shared, settings, tuple(task), drafts, pure=False): task
                for task in tasks
            }
            finished = distributed.as_completed(futures, loop=client.loop)
            for future in track(finished, "Tagging", "files"):
                yield _report(futures[future], future)
    finally:
        shutil.rmtree(drafts, ignore_errors=True)


def _report(task: _File, future: Any) -> FileReport:
    from concurrent.futures import CancelledError

    try:
        return FileReport(task.name, task.output, "tagged", *future.result())
    except (Exception, CancelledError) as error:  # Also Dask's own, such as KilledWorker.
        return FileReport(task.name, task.output, "failed", str(error) or repr(error))


def _tag_file(
    job: Job, settings: str, fields: tuple[Any, ...], drafts: Path
) -> tuple[str, Tally | None]:
    """Tag one file, in a worker. Give the summary of the input's flaws, and the router's tally."""
    task = _File(*fields)
    draft = drafts / f"{os.urandom(8).hex()}{task.output.suffix}"
    sources = job.input.open(task.input)
    source = next(sources)
    workers = _workers(job, settings).counting_afresh()
    tag_sources(job, [source], draft, workers)
    task.record.unlink(missing_ok=True)
    draft.replace(task.output)
    with atomic_write(task.record) as file:
        file.write(task.stamp.encode())
    return source.flaws.summary(), workers.tally


def _workers(job: Job, settings: str) -> Workers:
    """Keep the last model loaded, for this worker's next files."""
    workers = _loaded.get(settings) or Workers(job.request)
    _loaded.clear()
    _loaded[settings] = workers
    return workers
