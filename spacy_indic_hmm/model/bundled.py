"""The models that come with the package."""

import json
import zipfile
from functools import cache
from pathlib import Path

from spacy_indic_hmm.tasks import TASKS

FOLDER = Path(__file__).parent.parent / "pretrained"


def names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.hmm"))


def for_language(language: str, task: str) -> str | None:
    """Name the default bundled model for the task named `task` in the spaCy `language`, if any."""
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
