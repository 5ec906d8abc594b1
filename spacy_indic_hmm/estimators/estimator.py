"""The interface that every training method implements."""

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
    """The feature templates, with the names of the task's feature sets expanded."""
    allowed: NDArray[np.bool_] | None
    """Which label may follow which. The last row and column stand for the sentence's edges."""
    keys: TextKeys
    scripts: tuple[str, ...] | None
    """The scripts that the model learned.

    None if the model file does not say, and then no script counts as foreign.
    """


class Hints(NamedTuple):
    """What a CRF can learn from besides the corpus."""

    vectors: WordVectors | None
    pairs: Pairs
    """The pairs of labels that get a state of their own."""


class Estimator(ABC):
    """Turns sentences into a lattice of scored labels.

    An estimator is fully defined by its `setup` and by the `arrays` that training produced.
    """

    setup: Setup
    arrays: Arrays
    transitions: Transitions
    lattice: Callable[[list[list[str]], Columns, Constraints, float], Lattice]
    """From sentences, columns, constraints and a margin to a lattice.

    The lattice has the labels of each word that score within the margin of the word's best label.
    """

    @abstractmethod
    def __init__(self, setup: Setup, arrays: Arrays) -> None: ...

    @classmethod
    @abstractmethod
    def train(cls, setup: Setup, data: Dataset, base: Self | None, hints: Hints) -> Self:
        """Learn from the labelled `data`, with the labels and options of `setup`.

        `base` is a model to adapt, or None to start from nothing. Only the CRF uses `hints`.
        """

    @abstractmethod
    def knows(self, words: Sequence[str]) -> list[bool]:
        """Whether each of `words` occurred with a label in training."""

    def has_seen(self, word: str) -> bool:
        """Whether `word` occurred in training at all, if only in unlabelled text."""
        return self.knows([word])[0]

    def seen_words(self) -> Keys:
        """The hashes (attribute `word`) of all words for which `has_seen` is true.

        The array is empty for a method that keeps no list of words.
        """
        return np.zeros(0, dtype=np.uint64)
