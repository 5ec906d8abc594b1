"""One copy of a model's weights, however many objects load that model."""

import hashlib
from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import replace
from weakref import WeakValueDictionary

from spacy_indic_hmm.files import StrPath
from spacy_indic_hmm.model import bundled, storage
from spacy_indic_hmm.model.model import Model
from spacy_indic_hmm.tasks import Task


class _SharedTasks(Mapping[str, Task]):
    """The tasks called `names` of the model `source`, each opened when it is first asked for.

    `model` has the card and the rest, and any tasks that are open already.
    """

    def __init__(self, source: StrPath, names: list[str], model: Model) -> None:
        self._source, self._names, self._open = source, names, dict(model.tasks)
        self.model = model

    def __getitem__(self, name: str) -> Task:
        if name not in self._open and name in self._names:
            self._open.setdefault(name, storage.load_task(self._source, name))
        return self._open[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


_in_use: WeakValueDictionary[str, _SharedTasks] = WeakValueDictionary()


def load_shared(name: StrPath) -> Model:
    """Open the bundled model or file `name`, sharing its tasks with any copy that is still in use.

    A bundled model opens each task only when it is needed. A file is read whole at once, since it
    may change later, and is recognised by its content.
    """
    path = storage.locate(name)
    if path.name == storage.PIPELINE_FILE:  # Part of its content may be in another file.
        return storage.load(name)
    is_bundled = bool(bundled.path_of(name))
    key = str(name) if is_bundled else hashlib.sha256(path.read_bytes()).hexdigest()
    if (tasks := _in_use.get(key)) is None:
        model, names = storage.load_card(name) if is_bundled else (storage.load(name), [])
        tasks = _in_use[key] = _SharedTasks(name, names or list(model), model)
    return replace(tasks.model, tasks=tasks, card=deepcopy(tasks.model.card), warned=set())
