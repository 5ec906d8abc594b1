"""The models that come with the package."""

import json
import zipfile
from functools import cache
from pathlib import Path

from spacy_indic_hmm.tasks import TASKS, Transliterator

FOLDER = Path(__file__).parent.parent / "pretrained"
_TRANSLITERATORS = FOLDER / "transliterators"

BY_THREE_LETTERS = {
    **{"ben": "bn", "guj": "gu", "hin": "hi", "kan": "kn", "mal": "ml", "mar": "mr"},
    **{"ori": "or", "ory": "or", "pan": "pa", "tam": "ta", "tel": "te", "urd": "ur"},
}
"""The bundled model for each of the three-letter language codes that NLTK uses."""


def names() -> list[str]:
    """Name the bundled models that label words."""
    return sorted(path.stem for path in FOLDER.glob("*.hmm"))


def transliterators() -> list[str]:
    return sorted(path.stem for path in _TRANSLITERATORS.glob("*.hmm"))


def path_of(name: object) -> Path | None:
    """Give the file of the bundled model or transliterator called `name`, if there is one."""
    if name in names():
        return FOLDER / f"{name}.hmm"
    return _TRANSLITERATORS / f"{name}.hmm" if name in transliterators() else None


def transliterator_for(name: object) -> str | None:
    """Name the bundled transliterator for the language of the bundled model `name`, if any."""
    own = BY_THREE_LETTERS.get(name, name) if isinstance(name, str) else ""
    wanted = f"{own.partition('_')[0]}_translit"
    return wanted if path_of(own) and wanted in transliterators() else None


def for_language(language: str, task: str) -> str | None:
    """Name the default bundled model for the task named `task` in the spaCy `language`, if any."""
    if task == Transliterator.name:
        return transliterator_for("hi" if language == "xx" else language)
    is_mixed = language == "xx" or (language == "en" and TASKS[task].layer == "langs")
    wanted = ["hi_en"] if is_mixed else [language, f"{language}_en"]
    wanted = wanted if TASKS[task].layer == "langs" else wanted[:1]
    return next((name for name in wanted if name in names() and task in _scripts(name)), None)


def for_script(script: str) -> list[str]:
    """Name the bundled models whose taggers have learned `script`."""
    taggers = [name for name, task in TASKS.items() if task.layer == "tags"]
    return [name for name in names() if any(script in _scripts(name).get(t, ()) for t in taggers)]


@cache
def _scripts(name: str) -> dict[str, list[str]]:
    """The scripts that each of a model's tasks has learned."""
    index = json.loads(zipfile.Path(FOLDER / f"{name}.hmm", "model.json").read_bytes())
    return {task: meta.get("scripts") or [] for task, meta in index["meta"]["tasks"].items()}
