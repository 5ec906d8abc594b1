from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.estimators.attributes import Lexicon
from spacy_indic_hmm.estimators.dataset import Columns, Constraints
from spacy_indic_hmm.estimators.features import Template
from spacy_indic_hmm.estimators.weights import WeightTable
from spacy_indic_hmm.trellis.lattice import Lattice

TEMPLATE_LIMIT: int
PART_LIMIT: int
OFFSET_LIMIT: int

class LinearEmitter:
    def __init__(
        self,
        templates: Sequence[Template],
        weights: WeightTable,
        lexicon: Lexicon,
        labels: NDArray[np.int32],
        n_columns: int,
    ) -> None: ...
    def lattice(
        self, sentences: list[list[str]], columns: Columns, constraints: Constraints, margin: float
    ) -> Lattice: ...
