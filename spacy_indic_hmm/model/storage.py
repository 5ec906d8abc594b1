"""Models in files, bundled or the user's own. docs/model-file.md describes the format."""

import copyreg
import io
import os
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import numpy as np

from spacy_indic_hmm import archive
from spacy_indic_hmm.archive import Arrays, ModelFileError
from spacy_indic_hmm.estimators.features import attributes
from spacy_indic_hmm.estimators.hashing import keys as hashing
from spacy_indic_hmm.estimators.options import choose
from spacy_indic_hmm.files import StrPath, atomic_write
from spacy_indic_hmm.model import bundled, saved_tasks
from spacy_indic_hmm.model.model import Model, lacking
from spacy_indic_hmm.model.saved_tasks import Lend
from spacy_indic_hmm.tasks import TASKS, Task, Transliterator, tasks_writing, with_substitutes
from spacy_indic_hmm.text.keys import VERSIONS, TextKeys

T = TypeVar("T")

FORMAT = 3
PIPELINE_FILE = "model.hmm"
"""The name of the model's file in each component's folder of a saved spaCy pipeline."""
HOW_TO_TRAIN = "To train your own: indic-hmm train CORPUS --output my.hmm"

_KIND = "labelling model"


class MissingModelError(ModelFileError, FileNotFoundError):
    """The model that was asked for is neither a bundled model nor a file."""


def locate(name: StrPath) -> Path:
    """Give the path of the bundled model or the file called `name`.

    A bundled model wins over a file of the same name. Write `./hi` to get the file.
    """
    if path := bundled.path_of(name):
        return path
    if name == bundled.AUTO:
        raise MissingModelError(
            f"{name} chooses a model for each text, but here one model is needed. "
            f"Name a file, or one of {', '.join(bundled.names())}."
        )
    if not isinstance(name, str | os.PathLike) or not Path(name).is_file():
        raise MissingModelError(
            f"There is no model file or bundled model named {str(name)!r}. "
            f"The bundled models are {', '.join(bundled.names())}. {HOW_TO_TRAIN}"
        )
    return Path(name)


def load(name: StrPath, tasks: Collection[str] | None = None) -> Model:
    """Open the bundled model or file `name`: all of it, or only `tasks` and their helpers."""
    for task in tasks or ():
        choose("A task", task, TASKS)
    with locate(name).open("rb") as file:
        model = _read(file, str(name), tasks)
    return replace(model, supplier=cache(partial(load_predicting, name))) if tasks else model


def load_card(name: StrPath) -> tuple[Model, list[str]]:
    """Open the bundled model `name` without any of its tasks, and give the names of those too."""

    def build(meta: dict[str, Any], arrays: Arrays) -> tuple[Model, list[str]]:
        model = Model({}, _text_keys(meta), meta["card"], arrays["fingerprints"])
        return model, [task for task in TASKS if task in meta["tasks"]]

    return _read_part(name, "fingerprints", build)


def load_task(name: StrPath, task: str) -> Task:
    """Open just the one `task` of the bundled model `name`."""

    def build(meta: dict[str, Any], arrays: Arrays) -> Task:
        own = archive.from_folder(task, arrays)
        return saved_tasks.task_of(task, meta["tasks"][task], own, _text_keys(meta), lent)

    return _read_part(name, task, build)


def lent(lender: str, task: str) -> Task:
    """Give the `task` that the bundled model `lender` lends to another model."""
    if not bundled.path_of(lender):
        raise ModelFileError(
            f"The model borrows its {task} from {lender!r:.40}, which this release lacks."
        )
    return (_kept_task if task == Transliterator.name else load_task)(lender, task)


_kept_task = cache(load_task)
"""A transliterator stays open, so that all who borrow it share the words that it has decoded."""


def lenders_of(content: bytes) -> set[str]:
    """Name the bundled models from which a model borrows. `content` is the bytes of its file."""
    return _read_part(content, "", lambda meta, _: saved_tasks.lenders_in(meta["tasks"]))


def check(content: bytes, name: str) -> None:
    """Raise an error if `content`, the bytes of the model file called `name`, is damaged."""
    archive.read(content, name, _KIND, FORMAT, lambda *_: None)


def _read_part(name: StrPath | bytes, part: str, build: Callable[[dict[str, Any], Arrays], T]) -> T:
    """Give `build(meta, arrays)` with only the arrays of `part`, which is a folder in the file.

    `name` may also be the bytes of a file.
    """

    def is_wanted(member: str) -> bool:
        return member.partition("/")[0] == part

    if isinstance(name, bytes):
        return archive.read(name, "A saved model", _KIND, FORMAT, build, is_wanted)
    with locate(name).open("rb") as file:
        return archive.read(file, str(name), _KIND, FORMAT, build, is_wanted)


def _text_keys(meta: Mapping[str, Any]) -> TextKeys:
    return VERSIONS[meta["versions"]["folding"]]


def from_bytes(content: bytes, name: str = "The saved model", lend: Lend = lent) -> Model:
    """Read a model from `content`, the bytes of its file. Error messages call it `name`.

    `lend` supplies any tasks that the model borrows.
    """
    return _read(content, name, None, lend)


def describe(name: StrPath | bytes) -> dict[str, Any]:
    """Give the card of the bundled model or file `name`, without reading any weights.

    Each task's labels and options are added under "tasks". `name` may also be a file's bytes.
    """

    def card(meta: dict[str, Any], _: Arrays) -> dict[str, Any]:
        shown = {
            task: {"labels": TASKS.get(task, Task).labels_in(own), "options": own["options"]}
            for task, own in meta["tasks"].items()
        }
        return {**meta["card"], "tasks": shown}

    return _read_part(name, "", card)


def save(model: Model, path: StrPath, level: int | None = None, *, whole: bool = True) -> None:
    """Write `model` to `path` atomically. `level` and `whole` are as for `to_bytes`."""
    content = to_bytes(model, level=level, whole=whole)
    with atomic_write(path) as file:
        file.write(content)


def to_bytes(
    model: Model,
    beside: Mapping[str, str] | None = None,
    level: int | None = None,
    *,
    whole: bool = True,
) -> bytes:
    """Give the contents of a file for `model`. `level` is zlib's compression level.

    `beside` is for a saved spaCy pipeline: it maps each task that this file leaves out to the
    neighbouring component's folder, which holds that task. Unless the file must be `whole`, it has
    only references to the tasks that the card lists under "borrows".
    """
    tasks, arrays = {}, {"fingerprints": model.fingerprints}
    borrows = {} if whole else model.card.get("borrows", {})
    for name, task in model.items():
        if name in borrows.get("tasks", ()):
            tasks[name] = saved_tasks.reference_to(task, borrows["model"], borrows.get("through"))
        elif name not in (beside or ()):
            tasks[name], own = saved_tasks.parts_of(task)
            arrays |= archive.in_folder(name, own)
    file = io.BytesIO()
    meta = {"versions": _versions(model.text_keys), "card": model.card, "tasks": tasks}
    archive.write(file, _KIND, FORMAT, meta | ({"beside": beside} if beside else {}), arrays, level)
    return file.getvalue()


def holds(path: Path, task: Task) -> bool:
    """Whether the model file at `path` has exactly this `task`, weight for weight."""
    try:
        meta, arrays = load(path, [task.name])[task.name].to_parts()
    except ModelFileError:
        return False
    own_meta, own = task.to_parts()
    return meta == own_meta and all(np.array_equal(arrays.get(key, ()), own[key]) for key in own)


def _versions(keys: TextKeys) -> dict[str, int]:
    text = dict.fromkeys(("folding", "spelling"), keys.version)
    return text | {"attributes": attributes.VERSION, "hash": hashing.VERSION}


def _read(
    file: BinaryIO | bytes, name: str, tasks: Collection[str] | None, lend: Lend = lent
) -> Model:
    helpers = tasks_writing([layer for task in tasks or () for layer in TASKS[task].optional])
    wanted = [task for task in TASKS if not tasks or task in tasks or task in helpers]

    def is_wanted(member: str) -> bool:
        return member.partition("/")[0] in ("fingerprints", *wanted)

    build = partial(_build, name, tasks, wanted, lend)
    model = archive.read(file, name, _KIND, FORMAT, build, is_wanted)
    return model.only(tasks) if tasks else model


def load_predicting(name: StrPath, layer: str) -> Model | None:
    """Open the task of the model `name` that predicts `layer`. Give None if it has no such task."""
    saved = describe(name)["tasks"]
    tasks = [task for task in tasks_writing(with_substitutes([layer])) if task in saved]
    return load(name, tasks[:1]) if tasks else None


def _build(
    name: str,
    asked: Collection[str] | None,
    wanted: list[str],
    lend: Lend,
    meta: Any,
    arrays: Arrays,
) -> Model:
    keys, beside = VERSIONS.get(meta["versions"]["folding"]), meta.get("beside", {})
    saved = [*beside, *meta["tasks"]]
    if not keys or meta["versions"] != _versions(keys) or not (asked or {*saved} <= TASKS.keys()):
        raise ModelFileError(
            f"{name} has tasks or versions that this release lacks ({', '.join(saved)!s:.100}; "
            f"{meta['versions']!s:.200}). Upgrade spacy-indic-hmm."
        )
    if missing := [task for task in asked or () if task not in saved]:
        raise ModelFileError(str(lacking(name, missing, saved)))
    tasks = {
        task: _neighbour(Path(name), beside[task], task)
        if task in beside
        else saved_tasks.task_of(
            task, meta["tasks"][task], archive.from_folder(task, arrays), keys, lend
        )
        for task in wanted
        if task in saved
    }
    model = Model(tasks, keys, dict(meta["card"]), arrays["fingerprints"])
    if not model or not all(
        model.writer(layer) for task in model.values() for layer in task.optional
    ):
        raise ValueError("a task is missing")
    return model


def _neighbour(file: Path, folder: str, task: str) -> Task:
    path = file.absolute().parent.parent / Path(folder).name / PIPELINE_FILE
    if not path.is_file():
        raise MissingModelError(
            f"{file} is part of a spaCy pipeline, and its {task} is in {path}, which is missing. "
            "Copy the pipeline's whole folder, or save the model alone with HMMTagger's save."
        )
    return load(path, [task])[task]


def _unpickled(
    content: bytes, helpers: frozenset[str], settings: dict[str, Any], is_part: bool
) -> Model:
    model = from_bytes(content)
    return replace(model, helpers=helpers, is_part=is_part).with_options(**settings)


def _pickled(model: Model) -> tuple[Any, ...]:
    """Worker processes get the bytes of a model's file, since its compiled parts do not pickle."""
    settings = {k: v for task in model.values() for k, v in vars(task.settings).items()}
    return _unpickled, (to_bytes(model), model.helpers, settings, model.is_part)


copyreg.pickle(Model, _pickled)
