"""What every method provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.archive import Arrays
from spacy_indic_hmm.estimators.dataset import Columns, Constraints, Dataset, Keys
from spacy_indic_hmm.estimators.options import Options
from spacy_indic_hmm.estimators.states import Pairs
from spacy_indic_hmm.estimators.vectors.word_vectors import WordVectors
from spacy_indic_hmm.text.keys import TextKeys
from spacy_indic_hmm.trellis.lattice import Lattice, Transitions


class Setup(NamedTuple):
    """All that defines a model, apart from its arrays."""

    labels: tuple[str, ...]
    options: Options
    columns: tuple[str, ...]
    templates: str
    """The features, with the task's named sets spelt out."""
    allowed: NDArray[np.bool_] | None
    """Which label may follow which. The last row and column stand for the sentence's edges."""
    keys: TextKeys
    scripts: tuple[str, ...] | None
    """Those that it learned. None if the file does not say: then no script counts as foreign."""


class Hints(NamedTuple):
    """What a CRF can learn from besides the corpus."""

    vectors: WordVectors | None
    pairs: Pairs
    """The pairs of labels that get a state of their own."""


class Estimator(ABC):
    """Turns sentences into a lattice of scored labels. It is made from its `setup` and `arrays`."""

    setup: Setup
    arrays: Arrays
    transitions: Transitions
    lattice: Callable[[list[list[str]], Columns, Constraints, float], Lattice]
    """Each word's labels that score within a margin of its best."""

    @abstractmethod
    def __init__(self, setup: Setup, arrays: Arrays) -> None: ...

    @classmethod
    @abstractmethod
    def train(cls, setup: Setup, data: Dataset, base: Self | None, hints: Hints) -> Self: ...

    @abstractmethod
    def knows(self, words: Sequence[str]) -> list[bool]:
        """Whether each word had a label in training."""

    def has_seen(self, word: str) -> bool:
        """Whether training had the word at all, if only in unlabelled text."""
        return self.knows([word])[0]

    def seen_words(self) -> Keys:
        """The attribute `word` of all that `has_seen`. Empty for a method that keeps no list."""
        return np.zeros(0, dtype=np.uint64)
