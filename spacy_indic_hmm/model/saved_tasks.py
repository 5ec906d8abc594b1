"""One task's part of a model file: its own weights, or the name of the model that lends them."""

from collections.abc import Callable, Mapping
from typing import Any

from spacy_indic_hmm.archive import Arrays, from_folder, in_folder
from spacy_indic_hmm.tasks import TASKS, Task, Transliterator
from spacy_indic_hmm.text.keys import TextKeys

Lend = Callable[[str, str], Task]
"""From a lending model's name and a task's name to that task."""

_LENDER, _TRANSLITERATOR = "lender", Transliterator.name


def parts_of(task: Task) -> tuple[dict[str, Any], Arrays]:
    """Give the JSON and the arrays of `task`, with those of any transliterator that it reads by."""
    meta, arrays = task.to_parts()
    if not task.transliterator:
        return meta, arrays
    own_meta, own = task.transliterator.to_parts()
    return meta | {_TRANSLITERATOR: own_meta}, arrays | in_folder(_TRANSLITERATOR, own)


def reference_to(task: Task, lender: str, transliterator: str | None) -> dict[str, Any]:
    """Give the JSON that stands for `task` of the model `lender`, read through `transliterator`.

    It repeats what is shown of a task without opening it.
    """
    shown = {k: v for k, v in task.to_parts()[0].items() if k in ("labels", "options", "scripts")}
    return shown | {_LENDER: lender} | ({_TRANSLITERATOR: transliterator} if transliterator else {})


def lenders_in(tasks: Mapping[str, Mapping[str, Any]]) -> set[str]:
    """Name the models that a file needs, from `tasks`, the JSON of each of its tasks."""
    named = (meta.get(key) for meta in tasks.values() for key in (_LENDER, _TRANSLITERATOR))
    return {name for name in named if isinstance(name, str)}


def task_of(name: str, meta: Mapping[str, Any], arrays: Arrays, keys: TextKeys, lend: Lend) -> Task:
    """Rebuild the task `name` from its `meta` and `arrays`, for the text `keys` of its model."""
    if _LENDER in meta:
        task = lend(meta[_LENDER], name)
    else:
        own = {key: x for key, x in arrays.items() if not key.startswith(f"{_TRANSLITERATOR}/")}
        task = TASKS[name].from_parts(meta, own, keys)
    if isinstance(reader := meta.get(_TRANSLITERATOR), str):
        return task.through(lend(reader, _TRANSLITERATOR))
    if reader:
        own = from_folder(_TRANSLITERATOR, arrays)
        return task.through(Transliterator.from_parts(reader, own, keys))
    return task
