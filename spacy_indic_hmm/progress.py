"""Progress bars: only inside the command line, only on a terminal, only for long work."""

import sys
from collections.abc import Iterable, Iterator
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
    """Pass `items` through, with a bar once they have taken a second."""
    if not _shown.get():
        return items
    from tqdm import tqdm

    return tqdm(items, desc=description, unit=f" {unit}", delay=1, leave=False)
