import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.estimators.parsing.network import MoveScorer
from spacy_indic_hmm.estimators.parsing.transitions import ArcRules

class Steps:
    size: int
    features: NDArray[np.int32]
    hidden: NDArray[np.float32]
    valid: NDArray[np.uint8]
    right: NDArray[np.uint8]
    relations: NDArray[np.int32]

def explore(
    network: MoveScorer,
    grammar: ArcRules,
    rows: NDArray[np.float32],
    starts: NDArray[np.uintp],
    facts: NDArray[np.uint32],
    heads: NDArray[np.int32],
    relations: NDArray[np.int32],
    strays: NDArray[np.uint8],
) -> Steps: ...
