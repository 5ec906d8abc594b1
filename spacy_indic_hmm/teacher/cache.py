"""Where teachers and their labels are kept, so that no run repeats the work of an earlier one."""

import hashlib
import json
import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from spacy_indic_hmm.errors import IndicHmmError, require

GUESS = np.dtype([("labels", "<u2", 3), ("chances", "<f2", 3)])
"""The indices of a word's three likeliest labels in one layer, and their probabilities."""

_VERSION = 1
"""Raise this when a change to fine-tuning or to `GUESS` outdates what is cached."""


def teacher_folder(transformer: str, *facts: Any) -> Path:
    """Give the cache folder for one teacher's weights and labels, creating it if need be.

    The folder's name is a hash of the `transformer`, a name on Hugging Face or a folder, and of the
    `facts` that fine-tuning depends on: the options and the corpus.
    """
    name = digest([_VERSION, _identity(transformer), *facts]).hex()
    folder = _root() / "teachers" / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def digest(value: Any) -> bytes:
    """Hash `value`, which is anything that JSON can hold. A set counts as its sorted members."""
    return hashlib.blake2b(json.dumps(value, default=sorted).encode(), digest_size=12).digest()


def _root() -> Path:
    if chosen := os.environ.get("INDIC_HMM_CACHE"):
        return Path(chosen).expanduser()
    return Path(require("platformdirs", "A teacher").user_cache_dir("spacy-indic-hmm"))


def _identity(transformer: str) -> Any:
    """Identify a transformer by its name on Hugging Face, or by its files' sizes and times.

    A folder's path is not enough, since another model may be saved over it.
    """
    if not Path(transformer).is_dir():
        return transformer
    files = [(path.name, path.stat()) for path in Path(transformer).iterdir() if path.is_file()]
    return {"files": sorted((name, stat.st_size, stat.st_mtime_ns) for name, stat in files)}


@contextmanager
def reading(folder: Path, *errors: type[Exception]) -> Iterator[None]:
    """Turn `errors`, which a damaged cache file causes, into advice to delete `folder`."""
    try:
        yield
    except errors as error:
        raise IndicHmmError(
            f"The teacher's cache cannot be used ({type(error).__name__}). "
            f"Check that the disk has room. Delete {folder} to start afresh."
        ) from error


class GuessStore:
    """One teacher's predictions, in an SQLite file in `folder`.

    A sentence's key is the `digest` of its words, so the file holds no text.
    """

    def __init__(self, folder: Path) -> None:
        self._database = sqlite3.connect(folder / "guesses.sqlite", timeout=600)
        self._database.execute("CREATE TABLE IF NOT EXISTS guesses (key PRIMARY KEY, value)")

    def get(self, key: bytes) -> bytes | None:
        """Give the bytes of the `GUESS` records of the sentence with this `key`, or else None."""
        row = self._database.execute("SELECT value FROM guesses WHERE key = ?", [key]).fetchone()
        return row[0] if row else None

    def add(self, keys: Sequence[bytes], values: Iterable[bytes]) -> None:
        """Store `values`, the bytes of each sentence's `GUESS` records, under their `keys`."""
        with self._database:
            rows = zip(keys, values, strict=True)
            self._database.executemany("REPLACE INTO guesses VALUES (?, ?)", rows)

    def close(self) -> None:
        self._database.close()
