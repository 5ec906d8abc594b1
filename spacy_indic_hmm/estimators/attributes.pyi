from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.estimators.keys import KeyTable
from spacy_indic_hmm.estimators.lexicon import WordTable

VERSION: int
NAMES: tuple[str, ...]

def describe(words: Sequence[str]) -> NDArray[np.uint64]: ...
def word_keys(words: Sequence[str]) -> NDArray[np.uint64]: ...
def edges() -> NDArray[np.uint64]: ...

class Lexicon:
    labelled_keys: KeyTable
    unlabelled_keys: KeyTable
    def __init__(self, labelled: WordTable, unlabelled: WordTable, commonest: int) -> None: ...
    def fill(self, rows: NDArray[np.uint64]) -> None: ...
