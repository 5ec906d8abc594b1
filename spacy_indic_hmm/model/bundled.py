"""The models that come with the package."""

import json
import zipfile
from functools import cache
from pathlib import Path

from spacy_indic_hmm.detection.result import Variety
from spacy_indic_hmm.detection.words import LATIN
from spacy_indic_hmm.tasks import TASKS, Transliterator
from spacy_indic_hmm.text.languages import ENGLISH, NATIVE_SCRIPTS

AUTO = "auto"
"""Stands in the place of a model's name, to have a model chosen for each text."""
FOLDER = Path(__file__).parent.parent / "pretrained"
_TRANSLITERATORS = FOLDER / "transliterators"

BY_THREE_LETTERS = {
    **{"ben": "bn", "guj": "gu", "hin": "hi", "kan": "kn", "mal": "ml", "mar": "mr"},
    **{"ori": "or", "ory": "or", "pan": "pa", "tam": "ta", "tel": "te", "urd": "ur"},
}
"""The bundled model for each of the three-letter language codes that NLTK uses."""


@cache
def names() -> tuple[str, ...]:
    """Name the bundled models that label words."""
    return tuple(sorted(path.stem for path in FOLDER.glob("*.hmm")))


@cache
def transliterators() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in _TRANSLITERATORS.glob("*.hmm")))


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


def for_variety(variety: Variety) -> list[str]:
    """Name the bundled models for text in one language and script, with the best first."""
    language, script = variety
    stem = f"{'hi' if language == ENGLISH else language}_en" if script == LATIN else language
    return [name for name in (stem, f"{stem}_open") if name in names()]


def is_code_mixed(name: str) -> bool:
    return ENGLISH in name.split("_")


def varieties_of(name: str) -> frozenset[Variety]:
    """Give the languages, with their scripts, that the bundled model `name` has learned."""
    language = name.partition("_")[0]
    roman = [language, ENGLISH] if is_code_mixed(name) or language == "hi" else []
    return frozenset([(language, NATIVE_SCRIPTS[language]), *((x, LATIN) for x in roman)])


def for_script(script: str) -> list[str]:
    """Name the bundled models whose taggers have learned `script`."""
    taggers = [name for name, task in TASKS.items() if task.layer == "tags"]
    return [name for name in names() if any(script in _scripts(name).get(t, ()) for t in taggers)]


@cache
def _scripts(name: str) -> dict[str, list[str]]:
    """The scripts that each of a model's tasks has learned."""
    index = json.loads(zipfile.Path(FOLDER / f"{name}.hmm", "model.json").read_bytes())
    return {task: meta.get("scripts") or [] for task, meta in index["meta"]["tasks"].items()}
