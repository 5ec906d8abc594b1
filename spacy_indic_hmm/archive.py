"""The file format of every model: a zip of JSON and raw arrays, so that loading runs no code."""

import io
import json
import zipfile
import zlib
from collections.abc import Callable, Mapping
from typing import Any, BinaryIO, TypeVar

import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.errors import IndicHmmError

T = TypeVar("T")
Arrays = dict[str, NDArray[Any]]

MAX_UNPACKED_BYTES = 1 << 30
MAX_JSON_BYTES = 1 << 27

_INDEX = "model.json"
_TYPES = ("|b1", "|i1", "|u1", "<i2", "<u2", "<i4", "<u4", "<i8", "<u8", "<f4", "<f8")
# What the libraries and our own constructors raise when they meet a damaged file.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError),
    *(ValueError, TypeError, LookupError, AttributeError, ArithmeticError),
)


class ModelFileError(IndicHmmError):
    """A model file that cannot be used."""


def write(
    file: BinaryIO,
    kind: str,
    version: int,
    meta: Mapping[str, Any],
    arrays: Arrays,
    level: int | None = None,
) -> None:
    """Write a model to the open binary `file`. Equal contents always give equal bytes.

    `kind` names the type of model, and `version` is the number of its format: `read` checks both.
    `meta` is stored as JSON, and each of the named `arrays` as raw bytes. `level` is zlib's
    compression level, or None for zlib's default.
    """
    stored = {name: a.astype(a.dtype.newbyteorder("<"), copy=False) for name, a in arrays.items()}
    layout = {name: [array.dtype.str, array.shape] for name, array in stored.items()}
    index = {"kind": kind, "format": version, "meta": meta, "arrays": layout}
    members = {_INDEX: json.dumps(index).encode()}
    members |= {name: array.tobytes() for name, array in stored.items()}
    _check_size("The model", sum(map(len, members.values())), len(members[_INDEX]))
    with zipfile.ZipFile(file, "w") as bundle:
        for name, content in members.items():
            bundle.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, level)


def read(
    file: BinaryIO | bytes,
    name: str,
    kind: str,
    version: int,
    build: Callable[[dict[str, Any], Arrays], T],
    wanted: Callable[[str], bool] = lambda _: True,
) -> T:
    """Read a model from `file`, an open binary file or its bytes, and give `build(meta, arrays)`.

    `name` is what error messages call the file. The file must hold this `kind` of model, in a
    format no newer than `version`. An array is unpacked only if `wanted` is true of its name. A
    damaged file raises ModelFileError, also when it is `build` that finds the damage.
    """
    try:
        with zipfile.ZipFile(io.BytesIO(file) if isinstance(file, bytes) else file) as bundle:
            index = _read_index(bundle, name, kind, version)
            arrays = {
                member: _array(_unpack(bundle, member), *layout)
                for member, layout in index["arrays"].items()
                if wanted(member)
            }
        return build(index["meta"], arrays)
    except ModelFileError:
        raise
    except _DAMAGE as error:
        raise ModelFileError(
            f"{name} is truncated, damaged or not a model file ({str(error)[:200]}). "
            "Copy it again, or train it again."
        ) from error


def in_folder(folder: str, arrays: Arrays) -> Arrays:
    """Name `arrays` as members of `folder` in a model file."""
    return {f"{folder}/{name}": array for name, array in arrays.items()}


def from_folder(folder: str, arrays: Arrays) -> Arrays:
    """Give those `arrays` of a model file that are in `folder`, by their names within it."""
    prefix = f"{folder}/"
    return {name.removeprefix(prefix): a for name, a in arrays.items() if name.startswith(prefix)}


def _read_index(bundle: zipfile.ZipFile, name: str, kind: str, version: int) -> dict[str, Any]:
    unpacked = sum(member.file_size for member in bundle.infolist())
    _check_size(name, unpacked, bundle.getinfo(_INDEX).file_size)
    index: dict[str, Any] = json.loads(_unpack(bundle, _INDEX))
    if index["kind"] != kind:
        raise ModelFileError(f"{name} holds a {index['kind']!s:.40}, but a {kind} is needed here.")
    if index["format"] > version:
        raise ModelFileError(
            f"{name} was saved by a newer release (format {index['format']}; this one reads up to "
            f"{version}). Upgrade spacy-indic-hmm."
        )
    return index


def _unpack(bundle: zipfile.ZipFile, name: str) -> bytes:
    member = bundle.getinfo(name)
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("unknown compression")
    with bundle.open(member) as stream:
        return stream.read(member.file_size + 1)  # Bounded, in case the stated size is a lie.


def _array(content: bytes, dtype: str, shape: list[int]) -> NDArray[Any]:
    if dtype not in _TYPES:
        raise ValueError("unknown array type")
    array = np.frombuffer(content, dtype).reshape(shape)
    return array.astype(array.dtype.newbyteorder("="), copy=False)


def _check_size(name: str, unpacked: int, index: int) -> None:
    if unpacked > MAX_UNPACKED_BYTES or index > MAX_JSON_BYTES:
        raise ModelFileError(
            f"{name} is too large: the limit is {MAX_UNPACKED_BYTES >> 20} MB unpacked, of which "
            f"{MAX_JSON_BYTES >> 20} MB JSON. Train with fewer labels, features or listed words."
        )
