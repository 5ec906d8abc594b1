import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.trellis.lattice import Lattice, Transitions

def posteriors(
    lattice: Lattice, model: Transitions
) -> tuple[NDArray[np.float32], NDArray[np.float64]]: ...
