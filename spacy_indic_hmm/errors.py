"""Errors that are the user's to fix. The command line prints them without a traceback."""

import importlib
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType


class IndicHmmError(ValueError):
    """Bad input. The message names the cause and the cure."""


class MissingExtraError(IndicHmmError, ImportError):
    """An optional library is not installed."""


@contextmanager
def at_place(place: str | None) -> Iterator[None]:
    """Begin the message of an error in this block with a file and line, if they are known."""
    try:
        yield
    except IndicHmmError as error:
        error.args = (f"{place}: {error}",) if place else error.args
        raise


def require(module: str, purpose: str, *, package: str | None = None) -> ModuleType:
    """Import an optional library, or say how to install it: as `package`, which may be several."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        names = (package or module.partition(".")[0]).split()
        command = " ".join(["pip install", *(f'"{name}"' for name in names)])
        raise MissingExtraError(f"{purpose} needs {' and '.join(names)}. Run: {command}") from error


class IndicHmmWarning(UserWarning):
    """Something that the user should know about a result."""
