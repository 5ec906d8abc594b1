from spacy_indic_hmm.trellis.lattice import Lattice, Transitions
from spacy_indic_hmm.trellis.paths import Paths

def viterbi(lattice: Lattice, model: Transitions, beam: float = ...) -> Paths: ...
