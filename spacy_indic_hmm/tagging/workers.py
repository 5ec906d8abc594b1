"""Label batches in this process or in worker processes, keeping the results in order."""

import gc
import os
import signal
import sys
import threading
import warnings
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from functools import partial
from itertools import chain, islice
from typing import Any, TypeVar

from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.model.annotator import Annotator
from spacy_indic_hmm.routing.router import Router
from spacy_indic_hmm.tagging.request import Request

T = TypeVar("T")
R = TypeVar("R")
Tally = Counter[tuple[str, str]]

MAX_JOBS = 256

_WAITING_A_WORKER = 4
_LISTS_BEFORE_COLLECTING = 50_000
_in_worker: list[Annotator] = []


class Workers:
    """`count` processes that each load the model of `request`. A count of 1 starts no process."""

    def __init__(self, request: Request, count: int = 1) -> None:
        if not 1 <= count <= MAX_JOBS:
            raise IndicHmmError(f"--jobs must be from 1 to {MAX_JOBS}.")
        self.request, self.model, self.count = request, request.load(), count

    @property
    def tally(self) -> Tally | None:
        """The texts so far by language and script, if the model is a router."""
        return _tally_of(self.model)

    def counting_afresh(self) -> "Workers":
        """Give a copy with a tally of its own, for one of several threads that share the models."""
        other = copy(self)
        other.model = self.model.counting() if isinstance(self.model, Router) else self.model
        return other

    def map(self, function: Callable[[Annotator, T], R], batches: Iterable[T]) -> Iterator[R]:
        """Give `function(model, batch)` for each of `batches`, in order.

        Only a few batches are read ahead of the results. With several processes, `function` and the
        batches must be picklable.
        """
        rest = iter(batches)
        first = list(islice(rest, _WAITING_A_WORKER if self.count > 1 else 0))
        if len(first) < _WAITING_A_WORKER:  # Starting processes would take longer than the work.
            return (function(self.model, batch) for batch in chain(first, rest))
        return self._in_processes(function, chain(first, rest))

    def _in_processes(
        self, function: Callable[[Annotator, T], R], batches: Iterable[T]
    ) -> Iterator[R]:
        from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
        from multiprocessing import get_context

        # Forking is unsafe beside the threads of NumPy and of the progress bar.
        pool = ProcessPoolExecutor(self.count, get_context("spawn"), _start, (self.request,))
        waiting: deque[Future[tuple[R, list[Warning | str], Tally]]] = deque()
        report = partial(_report, set(), Counter() if self.tally is None else self.tally)
        try:
            for batch in batches:
                with _interrupts_held():
                    waiting.append(pool.submit(_call, function, batch))
                if len(waiting) >= _WAITING_A_WORKER * self.count:
                    yield report(*waiting.popleft().result())
            while waiting:
                yield report(*waiting.popleft().result())
        except BrokenExecutor:
            raise IndicHmmError(
                "A worker process was killed, perhaps for lack of memory. Try fewer --jobs."
            ) from None
        finally:
            pool.shutdown(cancel_futures=True)


@contextmanager
def rare_collections() -> Iterator[None]:
    """Collect garbage less often: a batch makes thousands of lists, none of them in a cycle."""
    before = gc.get_threshold()
    gc.set_threshold(_LISTS_BEFORE_COLLECTING)
    try:
        yield
    finally:
        gc.set_threshold(*before)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Block SIGINT. A new worker inherits the block, so Ctrl-C at its start prints no traceback."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start(request: Request) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _in_worker.append(request.load())


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _tally_of(model: Annotator) -> Tally | None:
    return model.tally if isinstance(model, Router) else None


def _call(
    function: Callable[[Annotator, Any], R], batch: Any
) -> tuple[R, list[Warning | str], Tally]:
    """Give the result, with the warnings and the counts by language for the parent to report."""
    [model], tally = _in_worker, Tally()
    with rare_collections(), warnings.catch_warnings(record=True) as caught:
        result = function(model, batch)
    if own := _tally_of(model):
        tally.update(own)
        own.clear()
    return result, [warning.message for warning in caught], tally


def _report(shown: set[str], tally: Tally, result: R, caught: list[Warning | str], own: Tally) -> R:
    """Add a worker's `own` counts, and give each warning once, however many workers gave it."""
    tally.update(own)
    for warning in caught:
        if str(warning) not in shown:
            shown.add(str(warning))
            warnings.warn(warning, stacklevel=1)
    return result
