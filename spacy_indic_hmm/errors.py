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
    """Put `place`, such as "corpus.txt:12", before the message of an IndicHmmError in this block.

    If `place` is None, the message stays as it is.
    """
    try:
        yield
    except IndicHmmError as error:
        error.args = (f"{place}: {error}",) if place else error.args
        raise


def require(module: str, purpose: str, *, package: str | None = None) -> ModuleType:
    """Import and return the optional `module`, or raise an error that says how to install it.

    `purpose` names the work that needs the module, and begins the message. `package` is what to
    install with pip, if that is not the module's top-level name. It may list several packages,
    separated by spaces.
    """
    try:
        return importlib.import_module(module)
    except ImportError as error:
        names = (package or module.partition(".")[0]).split()
        command = " ".join(["pip install", *(f'"{name}"' for name in names)])
        raise MissingExtraError(f"{purpose} needs {' and '.join(names)}. Run: {command}") from error


class IndicHmmWarning(UserWarning):
    """Something that the user should know about a result."""
