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
    """Let `track` draw progress bars while this block runs, if standard error is a terminal."""
    token = _shown.set(sys.stderr.isatty())
    try:
        yield
    finally:
        _shown.reset(token)


def track(items: Iterable[T], description: str, unit: str) -> Iterable[T]:
    """Iterate over `items`, with a progress bar that appears after a second.

    The bar is drawn only inside `progress_bars`, which the command line uses. `description` is the
    bar's title, and `unit` is the plural noun for the items, such as "sentences".
    """
    if not _shown.get():
        return items
    from tqdm import tqdm

    return tqdm(items, desc=description, unit=f" {unit}", delay=1, leave=False)


def always_track(items: Sequence[T], description: str, unit: str, done: int = 0) -> Iterable[T]:
    """Iterate over `items` with a progress bar, even outside the command line.

    This is for work that may take hours. The time left is updated every second on a terminal or in
    a notebook, and every minute in a log. `description` is the bar's title, and `unit` is the
    plural noun for the items. `done` counts the items that an interrupted run has already finished,
    which are not among `items`.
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
