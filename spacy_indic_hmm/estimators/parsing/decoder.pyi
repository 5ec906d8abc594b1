from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.estimators.column import Column
from spacy_indic_hmm.estimators.crf.word_cache import WordRows
from spacy_indic_hmm.estimators.parsing.network import MoveScorer
from spacy_indic_hmm.estimators.parsing.transitions import ArcRules

class TreeDecoder:
    def __init__(
        self,
        network: MoveScorer,
        grammar: ArcRules,
        relations: tuple[str, ...],
        words: WordRows,
        classes: NDArray[np.float32],
        upos_row: Callable[[str | None], int],
        tag_row: Callable[[str | None], int],
        facts_of: Callable[[str | None], int],
    ) -> None: ...
    def parse(
        self, sentences: list[list[str]], upos: Column | None, tags: Column | None
    ) -> tuple[Column, Column]: ...
