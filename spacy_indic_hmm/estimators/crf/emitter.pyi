from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.estimators.crf.weights import WeightTable
from spacy_indic_hmm.estimators.dataset import Columns, Constraints
from spacy_indic_hmm.estimators.features.attributes import CorpusFacts, Describer
from spacy_indic_hmm.estimators.features.templates import Template
from spacy_indic_hmm.trellis.lattice import Lattice

class LinearEmitter:
    def __init__(
        self,
        templates: Sequence[Template],
        weights: WeightTable,
        describer: Describer,
        facts: CorpusFacts,
        labels: NDArray[np.int32],
        n_columns: int,
    ) -> None: ...
    def lattice(
        self, sentences: list[list[str]], columns: Columns, constraints: Constraints, margin: float
    ) -> Lattice: ...
