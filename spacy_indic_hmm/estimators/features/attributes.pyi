from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.estimators.hashing.keys import KeyTable
from spacy_indic_hmm.text.keys import TextKeys

_Table = tuple[NDArray[np.uint64], NDArray[np.uint32]]

VERSION: int
NAMES: tuple[str, ...]
TEMPLATE_LIMIT: int
PART_LIMIT: int
OFFSET_LIMIT: int

class Describer:
    def describe(self, words: Sequence[str]) -> NDArray[np.uint64]: ...
    def word_keys(self, words: Sequence[str]) -> NDArray[np.uint64]: ...

def describer(keys: TextKeys) -> Describer: ...
def edges() -> NDArray[np.uint64]: ...

class CorpusFacts:
    labelled_keys: KeyTable
    unlabelled_keys: KeyTable
    def __init__(self, labelled: _Table, unlabelled: _Table, commonest: int) -> None: ...
    def fill(self, rows: NDArray[np.uint64]) -> None: ...
