"""Two ways to give each word of a text a vector, both from the words directly beside it.

So narrow a window groups words by syntax rather than by topic.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.dataset import Keys
from spacy_indic_hmm.estimators.features.attributes import describer
from spacy_indic_hmm.estimators.hashing.memory import aligned_zeros
from spacy_indic_hmm.estimators.vectors import skipgram
from spacy_indic_hmm.text.keys import TextKeys

Vectors = NDArray[np.float32]

_EDGE = -1
_MOST_WORDS = 100_000
_LARGE_TEXT = 1_000_000
_WORDS_AT_ONCE = 50_000

_RATE = 0.05
_COMMON = 1e-3
"""Words with a greater share of the text are subsampled, as in word2vec."""
_TOKENS_TO_SEE = 10_000_000
_FEWEST_EPOCHS, _MOST_EPOCHS = 3, 15
_NOISE_TABLE = 500_000

_CONTEXT_WORDS = 3_000


class NumberedText(NamedTuple):
    """Unlabelled text as word numbers."""

    keys: Keys
    """The hashes of the words that get a vector, commonest first."""
    counts: NDArray[np.int64]
    ids: NDArray[np.int32]
    """Each token's index in `keys`, or `len(keys)` for a rarer word. -1 follows each sentence."""

    @classmethod
    def of(cls, sentences: Iterable[Sequence[str]], text_keys: TextKeys) -> "NumberedText":
        """Number the words of `sentences`, which are lists of tokens, folded by `text_keys`."""
        numbers: dict[Any, int] = defaultdict(count().__next__, {None: _EDGE})
        tokens = np.fromiter(map(numbers.__getitem__, chain.from_iterable(_ended(sentences))), "i4")
        word_keys = describer(text_keys).word_keys(list(numbers)[1:])
        keys, places = np.unique(word_keys, return_inverse=True)
        counts = np.bincount(places[tokens[tokens != _EDGE]], minlength=len(keys))
        least = 3 if counts.sum() > _LARGE_TEXT else 2
        kept = np.argsort(-counts, kind="stable")[: min((counts >= least).sum(), _MOST_WORDS)]
        if len(kept) < 2:
            raise IndicHmmError("The unlabelled text is too short: hardly a word occurs twice.")
        ranks = np.full(len(keys), len(kept), dtype=np.int32)
        ranks[kept] = np.arange(len(kept))
        return cls(keys[kept], counts[kept], np.append(ranks[places], np.int32(_EDGE))[tokens])


def _ended(sentences: Iterable[Sequence[str]]) -> Iterator[Sequence[str | None]]:
    for sentence in sentences:
        if isinstance(sentence, str):
            raise IndicHmmError("Unlabelled text must be sentences of words, not strings.")
        yield from (sentence, [None])


def predicted(text: NumberedText, size: int, seed: int) -> Vectors:
    """Give word2vec's skip-gram vector, of `size` dimensions, for each word of `text.keys`.

    `size` must be a multiple of 16. `seed` fixes the initial vectors and the sampling.
    """
    random, shape = np.random.default_rng(seed), (len(text.keys), size)
    words, contexts = aligned_zeros(shape, np.float32), aligned_zeros(shape, np.float32)
    words += random.uniform(-1 / size, 1 / size, shape)
    rarity = _COMMON * text.counts.sum() / text.counts
    chance = np.append(rarity + np.sqrt(rarity), [0, 1])  # For rarer words, and for edges.
    shares = text.counts**0.75
    table = random.choice(len(shares), _NOISE_TABLE, p=shares / shares.sum()).astype(np.int32)
    epochs = min(max(_TOKENS_TO_SEE // len(text.ids), _FEWEST_EPOCHS), _MOST_EPOCHS)
    starts = [*range(0, len(text.ids), _WORDS_AT_ONCE)] * epochs
    for done, start in enumerate(starts):
        ids = text.ids[start : start + _WORDS_AT_ONCE]
        ids = ids[random.random(len(ids)) < chance[ids]]
        noise = table[random.integers(len(table), size=(len(ids), skipgram.NOISE_WORDS))]
        skipgram.learn(ids, noise, words, contexts, _RATE * (1 - done / len(starts)))
    return _standardized(words)


def counted(text: NumberedText, size: int, seed: int) -> Vectors:
    """Give each word of `text.keys` a vector from the counts of its left and right neighbours.

    Unlike word2vec, this keeps the two sides apart. A randomized SVD, fixed by `seed`, reduces the
    counts to at most `size` dimensions.
    """
    from scipy import sparse
    from sklearn.preprocessing import normalize
    from sklearn.utils.extmath import randomized_svd

    ids, n_words = text.ids, len(text.keys)
    n_contexts, sides = min(_CONTEXT_WORDS, n_words), []
    for neighbours in (np.roll(ids, 1), np.roll(ids, -1)):
        wanted = (ids != _EDGE) & (ids < n_words) & (neighbours < n_contexts)
        cells = np.ones(wanted.sum(), np.float32), (ids[wanted], neighbours[wanted] - _EDGE)
        counts = sparse.csr_matrix(cells, shape=(n_words, n_contexts + 1)).sqrt()
        sides.append(normalize(counts.multiply((np.asarray(counts.sum(axis=0)) + 1) ** -0.25)))
    table = sparse.hstack(sides, format="csr")
    left, strengths, _ = randomized_svd(table, min(size, n_words), n_iter=3, random_state=seed)
    return _standardized(left * strengths**0.5)


def _standardized(vectors: NDArray[Any]) -> Vectors:
    centred = vectors - vectors.mean(axis=0)
    lengths = np.linalg.norm(centred, axis=1, keepdims=True) + 1e-9
    return np.asarray(centred / lengths, dtype=np.float32)
