from spacy_indic_hmm.estimators.parsing.weights import Layers

SPARE_ROWS: int
WIDTH_MULTIPLE: int

class MoveScorer:
    depth: int
    width: int
    hidden: int
    stride: int
    n_relations: int
    def __init__(self, layers: Layers) -> None: ...
