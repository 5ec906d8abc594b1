"""Writing files so that a failure never leaves a half-written one."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import BinaryIO

StrPath = str | os.PathLike[str]

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)

_BUFFER_BYTES = 1 << 18
_DESCRIPTORS = {"/dev/stdout": 1, "/dev/stderr": 2}


@contextmanager
def atomic_write(path: StrPath) -> Iterator[BinaryIO]:
    """Open a binary file that replaces `path` only if the block succeeds.

    An existing file keeps its permissions. If `path` is a symbolic link, its target is replaced.
    Missing folders are made. Devices and pipes cannot be replaced, so they are written directly.
    """
    with naming(path), _open(Path(path)) as file:
        yield file


@contextmanager
def naming(path: StrPath) -> Iterator[None]:
    """Add `path` to a "disk full" error in this block: `write` and `close` name no file."""
    try:
        yield
    except OSError as error:
        if error.errno in _NO_ROOM and error.filename is None:
            error.filename = os.fspath(path)
        raise


def _open(path: Path) -> AbstractContextManager[BinaryIO]:
    descriptor = _descriptor(path)
    if descriptor is not None:
        # Opening it again by name would empty a file that the shell opened with >>.
        return os.fdopen(os.dup(descriptor), "wb")
    return path.open("wb") if path.exists() and not path.is_file() else _replacing(path)


def _descriptor(path: Path) -> int | None:
    if path.parent.as_posix() in ("/dev/fd", "/proc/self/fd") and path.name.isdecimal():
        return int(path.name)
    return _DESCRIPTORS.get(path.as_posix())


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        if target.exists():
            target.open("ab").close()  # A rename would ignore that the file is read-only.
        target.parent.mkdir(parents=True, exist_ok=True)
        file = draft.open("xb", _BUFFER_BYTES)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    try:
        with file:
            if target.exists():
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            yield file
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
