"""Progress bars, for long work."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

_shown = ContextVar("shown", default=False)


@contextmanager
def progress_bars() -> Iterator[None]:
    """Let `track` draw while this block runs."""
    token = _shown.set(sys.stderr.isatty())
    try:
        yield
    finally:
        _shown.reset(token)


def track(items: Iterable[T], description: str, unit: str) -> Iterable[T]:
    """Pass `items` through. In the command line, on a terminal, show a bar after a second."""
    if not _shown.get():
        return items
    from tqdm import tqdm

    return tqdm(items, desc=description, unit=f" {unit}", delay=1, leave=False)


def always_track(items: Sequence[T], description: str, unit: str, done: int = 0) -> Iterable[T]:
    """For work that may take hours: every host shows the time left, and a log gets it each minute.

    `done` counts the items that an interrupted run has finished.
    """
    from tqdm import tqdm

    seconds = 1 if sys.stderr.isatty() or "ipykernel" in sys.modules else 60
    return tqdm(
        items,
        desc=description,
        unit=f" {unit}",
        initial=done,
        total=done + len(items),
        smoothing=0,
        mininterval=seconds,
        maxinterval=2 * seconds,
        delay=1,
    )
