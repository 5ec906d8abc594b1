from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.estimators.counts import Counts
from spacy_indic_hmm.estimators.dataset import Columns, Constraints
from spacy_indic_hmm.estimators.features.attributes import Describer
from spacy_indic_hmm.estimators.hashing.keys import KeyTable
from spacy_indic_hmm.trellis.lattice import Lattice

class CountedEmitter:
    keys: KeyTable
    def __init__(
        self,
        describer: Describer,
        chain: Sequence[tuple[int, tuple[int, ...], float, bool]],
        counts: Counts,
        totals: NDArray[np.floating],
        epsilon: float,
        n_words: float,
        unknown_share: float,
    ) -> None: ...
    def lattice(
        self, sentences: list[list[str]], columns: Columns, constraints: Constraints, margin: float
    ) -> Lattice: ...
    def scores(self, word: str, extra: str | None) -> list[float]: ...
