"""Word vectors from unlabelled text. They inform training; a saved model does not need them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.errors import IndicHmmError, require
from spacy_indic_hmm.estimators.attributes import NAMES, describe
from spacy_indic_hmm.estimators.dataset import Keys

_DIMENSIONS = 64
_CLUSTERS = (48, 200, 800)
_MOST_WORDS = 100_000
_WORDS_PER_CLUSTER = 4
_LARGE_TEXT = 1_000_000


@dataclass(frozen=True)
class WordVectors:
    keys: Keys
    matrix: NDArray[np.float32]
    """One row of length 1 for each key, the commonest word first."""
    seed: int = 0

    @classmethod
    def train(cls, sentences: Iterable[Sequence[str]], seed: int = 0) -> "WordVectors":
        """Skip-gram with a window of one word, which groups words by syntax rather than topic."""
        models = require("gensim.models", "Learning from unlabelled text")
        text = _as_keys(sentences)
        n_tokens = sum(map(len, text))
        model = models.Word2Vec(
            vector_size=_DIMENSIONS,
            window=1,
            sg=1,
            min_count=3 if n_tokens > _LARGE_TEXT else 2,
            max_final_vocab=_MOST_WORDS,
            seed=seed % 2**32,
            workers=1,  # More would make the result depend on timing.
        )
        model.build_vocab(text)
        if len(model.wv) < 2:
            raise IndicHmmError("The unlabelled text is too short: hardly a word occurs twice.")
        model.train(text, total_examples=len(text), epochs=5 if n_tokens > _LARGE_TEXT else 15)
        matrix = model.wv.vectors - model.wv.vectors.mean(axis=0)
        matrix /= np.linalg.norm(matrix, axis=1, keepdims=True) + 1e-9
        return cls(np.array(list(map(int, model.wv.index_to_key)), dtype=np.uint64), matrix, seed)

    @cached_property
    def clusters(self) -> NDArray[np.int32]:
        """Each word's cluster at three grains."""
        cluster = require("sklearn.cluster", "Clustering words", package="scikit-learn")
        most = max(len(self.keys) // _WORDS_PER_CLUSTER, 1)
        grains = [
            cluster.KMeans(
                min(n, most), init="random", n_init=1, max_iter=15, random_state=self.seed % 2**32
            ).fit_predict(self.matrix)
            for n in _CLUSTERS
        ]
        return np.column_stack(grains)

    def nearest(self, among: NDArray[np.intp]) -> NDArray[np.intp]:
        """For each word, the place in `among` (sorted rows) of the nearest other word."""
        found, others = [], self.matrix[among].T.copy()
        for start in range(0, len(self.matrix), 512):
            similarity = self.matrix[start : start + 512] @ others
            selves = np.arange(*np.searchsorted(among, [start, start + 512]))
            similarity[among[selves] - start, selves] = -np.inf
            found.append(similarity.argmax(axis=1))
        return np.concatenate(found)


def word_keys(words: Sequence[str]) -> Keys:
    return describe(words)[:, NAMES.index("word")]


def _as_keys(sentences: Iterable[Sequence[str]]) -> list[list[str]]:
    keys: dict[str, str] = {}
    text = []
    for sentence in sentences:
        if isinstance(sentence, str):
            raise IndicHmmError("Unlabelled text must be sentences of words, not strings.")
        new = [word for word in sentence if word not in keys]
        if new:
            keys.update(zip(new, map(str, word_keys(new)), strict=True))
        text.append([keys[word] for word in sentence])
    return text
