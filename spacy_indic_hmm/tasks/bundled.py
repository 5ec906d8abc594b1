"""The models that come with the package."""

import json
import zipfile
from pathlib import Path

FOLDER = Path(__file__).parent.parent / "pretrained"


def names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.hmm"))


def taggers_of(script: str) -> list[str]:
    """Name the models whose tagger has learned this script."""

    def scripts(name: str) -> list[str]:
        index = json.loads(zipfile.Path(FOLDER / f"{name}.hmm", "model.json").read_bytes())
        return list(index["meta"]["tasks"].get("tagger", {}).get("scripts") or ())

    return [name for name in names() if script in scripts(name)]
