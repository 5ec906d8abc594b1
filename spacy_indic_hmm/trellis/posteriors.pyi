import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.trellis.lattice import Lattice, Transitions
from spacy_indic_hmm.trellis.paths import Paths

def posteriors(
    lattice: Lattice, model: Transitions
) -> tuple[NDArray[np.float32], NDArray[np.float64]]: ...
def posteriors_of(
    lattice: Lattice, model: Transitions, chosen: Paths, numbers: tuple[int, ...]
) -> list[float] | None: ...
