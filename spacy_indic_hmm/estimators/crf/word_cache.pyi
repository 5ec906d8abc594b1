from collections.abc import Sequence

from spacy_indic_hmm.estimators.crf.weights import WeightTable
from spacy_indic_hmm.estimators.features.attributes import CorpusFacts, Describer
from spacy_indic_hmm.estimators.features.templates import Template

class WordRows:
    def __init__(
        self,
        templates: Sequence[Template],
        kept: Sequence[int],
        weights: WeightTable,
        describer: Describer,
        facts: CorpusFacts,
    ) -> None: ...
