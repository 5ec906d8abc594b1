"""Store numbers and sorted words in arrays that compress well."""

from collections.abc import Mapping, Sequence
from itertools import pairwise, takewhile
from operator import eq
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.archive import Arrays

Numbers = NDArray[Any]


def pack_numbers(name: str, arrays: Mapping[str, Numbers]) -> Arrays:
    """Store `arrays` of whole numbers under `name`. Each gets a row for each byte that it needs."""
    packed = {}
    for key, array in arrays.items():
        if len(array) and array.min() < 0:
            raise ValueError(f"{key} has a negative number")
        numbers = array.astype("<u4")
        width = (int(numbers.max(initial=1)).bit_length() + 7) // 8
        packed[f"{name}.{key}"] = numbers.view(np.uint8).reshape(-1, 4).T[:width].copy()
    return packed


def unpack_numbers(name: str, arrays: Arrays) -> dict[str, Numbers]:
    """Give back the arrays that `pack_numbers` stored under `name` in `arrays`."""
    return {
        key.removeprefix(f"{name}."): 256 ** np.arange(len(rows[:4])) @ rows.astype(np.int64)
        for key, rows in arrays.items()
        if key.startswith(f"{name}.")
    }


def front_coded(words: Sequence[str]) -> dict[str, Numbers]:
    """Give `words` as the length that each shares with the word before it, and then the rest."""
    shared = [sum(takewhile(bool, map(eq, *pair))) for pair in pairwise(["", *words])]
    text = "".join(f"{word[size:]}\n" for word, size in zip(words, shared, strict=True))
    alphabet, letters = np.unique(
        np.frombuffer(text.encode("utf-32-le"), "<u4"), return_inverse=True
    )
    return {"shared": np.array(shared, int), "alphabet": alphabet, "letters": letters}


def front_decoded(arrays: Mapping[str, Numbers]) -> list[str]:
    """Give back the words from the `arrays` that `front_coded` gave."""
    text = arrays["alphabet"].astype("<u4")[arrays["letters"]].tobytes().decode("utf-32-le")
    pairs = zip(arrays["shared"].clip(0, 255).tolist(), text.split("\n")[:-1], strict=True)
    word = ""
    return [word := word[:size] + rest for size, rest in pairs]
