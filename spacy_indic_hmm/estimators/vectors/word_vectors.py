"""Word vectors from unlabelled text. They inform training; a saved model does not need them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.errors import require
from spacy_indic_hmm.estimators.dataset import Keys
from spacy_indic_hmm.estimators.vectors import embedding
from spacy_indic_hmm.text.keys import LATEST, TextKeys

_SKIP_GRAM, _COUNTED, _BOTH = slice(64), slice(64, None), slice(None)
_COUNTED_DIMENSIONS = 48
# Each clustering errs in its own way, so together they tell more than any one.
_CLUSTERINGS = (
    *((_BOTH, size) for size in (48, 200, 800, 100, 400)),
    *((view, size) for view in (_SKIP_GRAM, _COUNTED) for size in (100, 400)),
)
_WORDS_PER_CLUSTER = 4
_ROUNDS = 3
_PURPOSE = "Learning from unlabelled text"


@dataclass(frozen=True)
class WordVectors:
    """A vector for each word, by its hash in `keys`, and the `seed` for clustering the vectors."""

    keys: Keys
    matrix: NDArray[np.float32]
    """For each key, commonest first: its word2vec vector, then one from counted neighbours."""
    seed: int = 0

    @classmethod
    def train(
        cls, sentences: Iterable[Sequence[str]], seed: int = 0, keys: TextKeys = LATEST
    ) -> "WordVectors":
        """Learn vectors from unlabelled `sentences`, which are lists of tokens.

        `seed` fixes the random choices, here and in clustering. `keys` must be the version of the
        text keys of the model that will use the vectors.
        """
        require("sklearn", _PURPOSE, package="scikit-learn")
        text, seed = embedding.NumberedText.of(sentences, keys), seed % 2**32
        predicted = embedding.predicted(text, _SKIP_GRAM.stop, seed)
        counted = embedding.counted(text, _COUNTED_DIMENSIONS, seed)
        return cls(text.keys, np.hstack([predicted, counted]), seed)

    @cached_property
    def clusters(self) -> NDArray[np.int32]:
        """Each word's cluster in each clustering."""
        from sklearn.cluster import KMeans

        most = max(len(self.keys) // _WORDS_PER_CLUSTER, 1)
        means = partial(KMeans, init="random", n_init=1, max_iter=_ROUNDS)
        found = [
            means(min(size, most), random_state=self.seed ^ n).fit_predict(self.matrix[:, view])
            for n, (view, size) in enumerate(_CLUSTERINGS)
        ]
        return np.column_stack(found)

    def nearest(self, among: NDArray[np.intp]) -> NDArray[np.intp]:
        """For each word, find the most similar other word among the sorted row numbers `among`.

        The result holds indices into `among`.
        """
        vectors = self.matrix[:, _SKIP_GRAM]
        found, others = [], vectors[among].T.copy()
        for start in range(0, len(self.matrix), 512):
            similarity = vectors[start : start + 512] @ others
            selves = np.arange(*np.searchsorted(among, [start, start + 512]))
            similarity[among[selves] - start, selves] = -np.inf
            found.append(similarity.argmax(axis=1))
        return np.concatenate(found)
