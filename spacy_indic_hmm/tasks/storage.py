"""Models in files, bundled or the user's own. docs/model-file.md describes the format."""

import copyreg
import io
import os
from collections.abc import Collection
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

from spacy_indic_hmm import archive
from spacy_indic_hmm.archive import Arrays, ModelFileError
from spacy_indic_hmm.estimators import attributes, keys
from spacy_indic_hmm.estimators.labeller import Labeller
from spacy_indic_hmm.files import StrPath, atomic_write
from spacy_indic_hmm.tasks import bundled
from spacy_indic_hmm.tasks.chunk_scheme import ChunkScheme
from spacy_indic_hmm.tasks.chunker import Chunker
from spacy_indic_hmm.tasks.languages import LanguageIdentifier
from spacy_indic_hmm.tasks.model import TASKS, Model
from spacy_indic_hmm.tasks.tagger import Tagger
from spacy_indic_hmm.tasks.upos import UposMap
from spacy_indic_hmm.text import folding, spelling

FORMAT = 2
HOW_TO_TRAIN = "To train your own: indic-hmm train CORPUS --output my.hmm"

_KIND = "labelling model"
_COLUMNS = {"langid": (), "tagger": ("lang",), "chunker": ("tag",)}
_VERSIONS = {
    "folding": folding.VERSION,
    "spelling": spelling.VERSION,
    "attributes": attributes.VERSION,
    "hash": keys.VERSION,
}


class MissingModelError(ModelFileError, FileNotFoundError):
    """Neither a bundled name nor a file."""


def bundled_names() -> list[str]:
    return bundled.names()


def bundled_for(language: str, task: str) -> str | None:
    """The model that a spaCy language gets unless another is named."""
    if task == "langid":
        name = "hi_en" if language in ("xx", "en") else f"{language}_en"
    else:
        name = "hi_en" if language == "xx" else language
    return name if name in bundled_names() and task in describe(name)["tasks"] else None


def locate(name: StrPath) -> Path:
    """A bundled name wins over a file of that name, which `./hi` reaches."""
    if isinstance(name, str) and name in bundled_names():
        return bundled.FOLDER / f"{name}.hmm"
    if not isinstance(name, str | os.PathLike) or not Path(name).is_file():
        raise MissingModelError(
            f"There is no model file or bundled model named {str(name)!r}. "
            f"The bundled models are {', '.join(bundled_names())}. {HOW_TO_TRAIN}"
        )
    return Path(name)


def load(name: StrPath, tasks: Collection[str] = TASKS) -> Model:
    """Open a bundled model or a file, with those of `tasks` that it has."""
    with locate(name).open("rb") as file:
        return _read(file, str(name), tasks)


def from_bytes(content: bytes, name: str = "The saved model") -> Model:
    return _read(content, name, TASKS)


def describe(name: StrPath) -> dict[str, Any]:
    """The card, with each task's labels and options under "tasks". Reads no weights."""

    def card(meta: dict[str, Any], _: Arrays) -> dict[str, Any]:
        tasks = meta["tasks"].items()
        shown = {name: {key: task[key] for key in ("labels", "options")} for name, task in tasks}
        return {**meta["card"], "tasks": shown}

    with locate(name).open("rb") as file:
        return archive.read(file, str(name), _KIND, FORMAT, card, wanted=lambda _: False)


def save(model: Model, path: StrPath) -> None:
    content = to_bytes(model)
    with atomic_write(path) as file:
        file.write(content)


def to_bytes(model: Model) -> bytes:
    tasks, arrays = {}, {"fingerprints": model.fingerprints}
    for name, labeller in model.labellers.items():
        tasks[name], own = labeller.to_parts()
        arrays |= {f"{name}/{key}": array for key, array in own.items()}
    if tagger := model.tagger:
        tasks["tagger"] |= {"upos": tagger.upos.to_json(), "lexicon": tagger.lexicon}
    if chunker := model.chunker:
        tasks["chunker"] |= {
            "scheme": asdict(chunker.scheme),
            "tags": sorted(chunker.tags),
            "tagset": chunker.tagset,
        }
    file = io.BytesIO()
    meta = {"versions": _VERSIONS, "card": model.card, "tasks": tasks}
    archive.write(file, _KIND, FORMAT, meta, arrays)
    return file.getvalue()


def _read(file: BinaryIO | bytes, name: str, tasks: Collection[str]) -> Model:
    wanted = {"fingerprints", *tasks, *(["langid"] if "tagger" in tasks else [])}
    build = partial(_build, name, wanted)
    return archive.read(file, name, _KIND, FORMAT, build, lambda m: m.partition("/")[0] in wanted)


def _build(name: str, wanted: set[str], meta: dict[str, Any], arrays: Arrays) -> Model:
    if meta["versions"] != _VERSIONS:
        raise ModelFileError(
            f"{name} was made with features that this release does not have "
            f"({meta['versions']!s:.200}). Upgrade spacy-indic-hmm."
        )
    tasks = {task: found for task, found in meta["tasks"].items() if task in wanted}
    if not tasks:
        raise ModelFileError(
            f"{name} has no {' or '.join(sorted(wanted & set(TASKS)))}, only: "
            f"{', '.join(meta['tasks'])}. `indic-hmm models` lists what the bundled models have."
        )
    labellers = {
        task: Labeller.from_parts(found, _arrays_of(task, arrays)) for task, found in tasks.items()
    }
    if any(one.columns not in ((), _COLUMNS[task]) for task, one in labellers.items()):
        raise ValueError("a task has columns that it cannot be given")
    langid = LanguageIdentifier(labellers["langid"]) if "langid" in tasks else None
    tagger = chunker = None
    if found := tasks.get("tagger"):
        upos = UposMap(labellers["tagger"].labels, **found["upos"])
        tagger = Tagger(labellers["tagger"], upos, langid, found["lexicon"])
    if found := tasks.get("chunker"):
        scheme = ChunkScheme().updated(found["scheme"])
        chunker = Chunker(labellers["chunker"], scheme, found["tags"], found["tagset"])
    return Model(langid, tagger, chunker, dict(meta["card"]), arrays["fingerprints"])


def _arrays_of(task: str, arrays: Arrays) -> Arrays:
    prefix = f"{task}/"
    return {name.removeprefix(prefix): a for name, a in arrays.items() if name.startswith(prefix)}


# Worker processes get a model as the bytes of its file, since its compiled parts do not pickle.
copyreg.pickle(Model, lambda model: (from_bytes, (to_bytes(model),)))
