import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.estimators.parsing.network import Network
from spacy_indic_hmm.estimators.parsing.transitions import Grammar

class Steps:
    size: int
    features: NDArray[np.int32]
    hidden: NDArray[np.float32]
    valid: NDArray[np.uint8]
    right: NDArray[np.uint8]
    relations: NDArray[np.int32]

def explore(
    network: Network,
    grammar: Grammar,
    rows: NDArray[np.float32],
    starts: NDArray[np.uintp],
    facts: NDArray[np.uint32],
    heads: NDArray[np.int32],
    relations: NDArray[np.int32],
    strays: NDArray[np.uint8],
) -> Steps: ...
