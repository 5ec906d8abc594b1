"""The entry point: run the chosen command, and turn any error into one line and an exit status."""

import argparse
import atexit
import gc
import importlib
import io
import os
import signal
import sys
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from spacy_indic_hmm import __version__
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.files import naming
from spacy_indic_hmm.progress import progress_bars

# Each command is a module of this package, with `add_arguments(parser)` and `run(args)`. Only the
# chosen command's module is imported, which keeps start-up short.
COMMANDS = {
    "tag": "label text, corpora or spreadsheets",
    "detect": "find the language of each line or row",
    "transliterate": "write roman text in an Indian script, or the other way",
    "train": "train a model on labelled corpora",
    "evaluate": "score a model, or another tool's output, against gold labels",
    "convert": "rewrite corpora in another format, tagset or chunk encoding",
    "models": "list the bundled models, or print a model's card",
    "build": "train models from recipes",
    "experiment": "run a grid of settings from a config file",
    "annotate": "export text to a spreadsheet for tagging, and import the result",
    "next-word": "predict the next word",
    "align": "link the words of English sentences to their translations (experimental)",
    "project": "project English parse trees onto their translations (experimental)",
    "induce": "learn a parser from tag sequences (experimental)",
    "parse": "parse with an induced model (experimental)",
}
_PACKAGE = "spacy_indic_hmm"
# The exit statuses that a shell reports for SIGINT and SIGPIPE.
_INTERRUPTED, _CLOSED_PIPE = 130, 141


def build_parser(chosen: str | None) -> argparse.ArgumentParser:
    """Make a parser that lists every command, but has the flags of only the command `chosen`."""
    parser = argparse.ArgumentParser(
        prog="indic-hmm",
        description="Tags, lemmas, chunks, entities and word languages for Indian languages.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name == chosen:
            module = importlib.import_module(f"{__package__}.{name.replace('-', '_')}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status.

    `argv` is the command line without the program's name. If `argv` is None, `sys.argv` is used and
    the process is taken to be ours: garbage is collected less often, and Python may restart in
    UTF-8 mode.
    """
    if argv is None:
        _restart_for_utf8_arguments()
        _collect_less_garbage()
        argv = sys.argv[1:]
    _use_utf8_streams()
    try:
        with naming("standard output"):
            try:
                _run(argv)
            finally:
                sys.stdout.flush()
    except BrokenPipeError:
        _discard_output()
        return _CLOSED_PIPE
    except (IndicHmmError, OSError, UnicodeError, MemoryError) as error:
        print(f"indic-hmm: {_describe(error)}", file=sys.stderr)
        if isinstance(error, OSError) and error.filename == "standard output":
            _discard_output()
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    return 0


def _collect_less_garbage() -> None:
    """Collect garbage rarely, and not at exit: imports and models make many objects, few cycles."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)


def _run(argv: Sequence[str]) -> None:
    args = build_parser(argv[0] if argv else None).parse_args(argv)
    with progress_bars(), warnings.catch_warnings(), _exit_on_termination():
        warnings.showwarning = _show_warning
        args.run(args)


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    print(f"indic-hmm: {message}", file=sys.stderr)


def _describe(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "Out of memory. Give a smaller input, or free some memory."
    if isinstance(error, UnicodeError):
        return f"The input or an argument is not valid UTF-8: {error}"
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    return str(error)


@contextmanager
def _exit_on_termination() -> Iterator[None]:
    """Unwind the stack on `kill` or a closed terminal, so that no half-written file is left."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    numbers = [signal.SIGTERM] if sys.platform == "win32" else [signal.SIGTERM, signal.SIGHUP]
    before = {
        number: signal.signal(number, lambda number, _: sys.exit(128 + number))
        for number in numbers
        if signal.getsignal(number) != signal.SIG_IGN  # As under nohup.
    }
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _discard_output() -> None:
    """Send standard output to the null device, or Python's flush at exit would fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _use_utf8_streams() -> None:
    for stream, errors in (sys.stdout, "surrogateescape"), (sys.stderr, "backslashreplace"):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=errors)


def _restart_for_utf8_arguments() -> None:
    """Restart Python in UTF-8 mode if an ASCII or Latin locale would garble Hindi arguments."""
    if os.name != "posix" or sys.getfilesystemencoding() == "utf-8":
        return
    typed = os.fsencode(" ".join(sys.argv[1:]))
    if not typed.isascii() and typed.decode(errors="replace").encode() == typed:
        os.execv(sys.executable, [sys.executable, "-X", "utf8", "-m", _PACKAGE, *sys.argv[1:]])
