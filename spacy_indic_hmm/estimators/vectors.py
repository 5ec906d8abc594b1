"""Word vectors from unlabelled text. They inform training; a saved model does not need them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.errors import IndicHmmError, require
from spacy_indic_hmm.estimators.attributes import NAMES, describe
from spacy_indic_hmm.estimators.dataset import Keys

_SKIP_GRAM, _COUNTED, _BOTH = slice(64), slice(64, None), slice(None)
_COUNTED_DIMENSIONS = 48
_CONTEXT_WORDS = 3_000
# Each clustering errs in its own way, so together they tell more than any one.
_CLUSTERINGS = (
    *((_BOTH, size) for size in (48, 200, 800, 100, 400)),
    *((view, size) for view in (_SKIP_GRAM, _COUNTED) for size in (100, 400)),
)
_MOST_WORDS = 100_000
_WORDS_PER_CLUSTER = 4
_LARGE_TEXT = 1_000_000
_PURPOSE = "Learning from unlabelled text"


@dataclass(frozen=True)
class WordVectors:
    keys: Keys
    matrix: NDArray[np.float32]
    """For each key, commonest first: its word2vec vector, then one from counted neighbours."""
    seed: int = 0

    @classmethod
    def train(cls, sentences: Iterable[Sequence[str]], seed: int = 0) -> "WordVectors":
        """A window of one word groups words by syntax rather than by topic."""
        require("sklearn", _PURPOSE, package="scikit-learn")
        require("gensim", _PURPOSE)
        text, seed = _as_keys(sentences), seed % 2**32
        learned = _word2vec(text, seed)
        views = learned.vectors, _counted(text, learned.key_to_index, seed)
        keys = np.array(list(map(int, learned.index_to_key)), dtype=np.uint64)
        return cls(keys, np.hstack(list(map(_standardized, views))), seed)

    @cached_property
    def clusters(self) -> NDArray[np.int32]:
        """Each word's cluster in each clustering."""
        from sklearn.cluster import KMeans

        most = max(len(self.keys) // _WORDS_PER_CLUSTER, 1)
        means = partial(KMeans, init="random", n_init=1, max_iter=10)
        found = [
            means(min(size, most), random_state=self.seed ^ n).fit_predict(self.matrix[:, view])
            for n, (view, size) in enumerate(_CLUSTERINGS)
        ]
        return np.column_stack(found)

    def nearest(self, among: NDArray[np.intp]) -> NDArray[np.intp]:
        """For each word, the place in `among` (sorted rows) of the nearest other word."""
        vectors = self.matrix[:, _SKIP_GRAM]
        found, others = [], vectors[among].T.copy()
        for start in range(0, len(self.matrix), 512):
            similarity = vectors[start : start + 512] @ others
            selves = np.arange(*np.searchsorted(among, [start, start + 512]))
            similarity[among[selves] - start, selves] = -np.inf
            found.append(similarity.argmax(axis=1))
        return np.concatenate(found)


def word_keys(words: Sequence[str]) -> Keys:
    return describe(words)[:, NAMES.index("word")]


def _word2vec(text: list[list[str]], seed: int) -> Any:
    from gensim.models import Word2Vec

    is_large = sum(map(len, text)) > _LARGE_TEXT
    model = Word2Vec(
        vector_size=_SKIP_GRAM.stop,
        window=1,
        sg=1,
        min_count=3 if is_large else 2,
        max_final_vocab=_MOST_WORDS,
        seed=seed,
        workers=1,  # More would make the result depend on timing.
    )
    model.build_vocab(text)
    if len(model.wv) < 2:
        raise IndicHmmError("The unlabelled text is too short: hardly a word occurs twice.")
    model.train(text, total_examples=len(text), epochs=5 if is_large else 15)
    return model.wv


def _counted(text: list[list[str]], rows: Mapping[str, int], seed: int) -> Any:
    """Compress the counts of left and right neighbours, which word2vec runs together."""
    from scipy import sparse
    from sklearn.preprocessing import normalize
    from sklearn.utils.extmath import randomized_svd

    edge, rare = -1, len(rows) + _CONTEXT_WORDS
    padded = chain.from_iterable((edge, *(rows.get(key, rare) for key in words)) for words in text)
    ids = np.fromiter(padded, np.int32)
    sides = []
    for neighbours in (np.roll(ids, 1), np.roll(ids, -1)):
        wanted = (ids != edge) & (ids != rare) & (neighbours < _CONTEXT_WORDS)
        cells = np.ones(wanted.sum(), np.float32), (ids[wanted], neighbours[wanted] + 1)
        counts = sparse.csr_matrix(cells, shape=(len(rows), _CONTEXT_WORDS + 1)).sqrt()
        sides.append(normalize(counts.multiply((np.asarray(counts.sum(axis=0)) + 1) ** -0.25)))
    size = min(_COUNTED_DIMENSIONS, len(rows))
    left, strengths, _ = randomized_svd(sparse.hstack(sides), size, n_iter=3, random_state=seed)
    return left * strengths**0.5


def _standardized(vectors: NDArray[Any]) -> NDArray[np.float32]:
    centred = vectors - vectors.mean(axis=0)
    lengths = np.linalg.norm(centred, axis=1, keepdims=True) + 1e-9
    return np.asarray(centred / lengths, dtype=np.float32)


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
