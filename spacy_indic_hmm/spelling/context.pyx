# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""Choose among each token's spellings by its neighbours: Viterbi over a bigram model of words."""

import numpy as np

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint64_t
from libcpp.vector cimport vector

from spacy_indic_hmm.estimators.hashing.keys cimport KeyTable, find, mix, quick_hash
from spacy_indic_hmm.estimators.hashing.word_memo cimport WordMemo
from spacy_indic_hmm.spelling.automaton cimport EDGE

from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.hashing.keys import combine

cdef enum:
    MOST = 4

MOST_READINGS = MOST


@cython.final
@cython.no_gc
cdef class Readings:
    """What a token may stand for. `choices` has the text, score and word class of each reading."""

    cdef tuple texts
    cdef int size
    cdef float scores[MOST]
    cdef int32_t classes[MOST]

    def __init__(self, choices):
        self.texts, scores, classes = zip(*choices[:MOST])
        self.size = len(self.texts)
        for i in range(self.size):
            self.scores[i], self.classes[i] = scores[i], classes[i]


cdef struct Step:
    char backs[MOST]


cdef class ContextDecoder:
    """Scores neighbours by `weight` times the pointwise mutual information of their word classes.

    That comes from `bigrams`, an `Ngrams` of order 2. `readings` is a function from a token to its
    `Readings`, and is called once for each word type.
    """

    cdef KeyTable pairs
    cdef const float[::1] gains, backoffs
    cdef WordMemo memo

    def __init__(self, bigrams, float weight, readings, Py_ssize_t most_types):
        parents, suffixes, symbols, scores, backoffs = bigrams
        is_pair = parents > 0
        classes = [(x[is_pair] + 1).astype(np.uint64) for x in (parents - 1, symbols)]
        self.pairs, self.memo = KeyTable(combine(1, classes)), WordMemo(readings, most_types)
        self.gains = (weight * (scores - scores[suffixes]))[is_pair].astype(np.float32)
        self.backoffs = (weight * backoffs[~is_pair][1:]).astype(np.float32)

    def decode(self, list words not None):
        """Give the best reading of each of `words`, which are the tokens of one sentence."""
        cdef list found = [self.readings_of(word) for word in words]
        cdef vector[Step] steps = vector[Step](len(found))
        cdef float totals[MOST]
        cdef Readings last = EDGES, this
        cdef Py_ssize_t place
        cdef int best = 0
        totals[0] = 0
        if len(found) > 1:  # A lone word is not a sentence that begins and ends with it.
            for place in range(len(found)):
                this = <Readings>found[place]
                self.advance(last, this, totals, &steps[place])
                last = this
            steps.resize(len(found) + 1)
            self.advance(last, EDGES, totals, &steps.back())
            best = steps.back().backs[0]
        for place in reversed(range(len(found))):
            found[place], best = (<Readings>found[place]).texts[best], steps[place].backs[best]
        return found

    cdef inline Readings readings_of(self, word):
        if not isinstance(word, str):
            raise IndicHmmError(f"A token must be a str, not {type(word).__name__}.")
        cdef uint64_t key = quick_hash(word)
        cdef int32_t place = find(self.memo.keys, key)
        if place >= 0:
            return <Readings>self.memo.values[place]
        return <Readings?>self.memo.add(key, str(word), ())

    cdef inline void advance(
        self, Readings last, Readings this, float* totals, Step* step
    ) noexcept:
        """Replace the `totals` of the `last` token's readings by those of `this` token's."""
        cdef float new[MOST]
        cdef float own
        cdef int a, b
        if last.size == this.size == 1:
            totals[0] = 0
            return
        for b in range(this.size):
            new[b] = -INFINITY
            for a in range(last.size):
                own = totals[a] + this.scores[b] + self.gain(last.classes[a], this.classes[b])
                if own > new[b]:
                    new[b], step.backs[b] = own, a
        for b in range(this.size):
            totals[b] = new[b]

    cdef inline float gain(self, int32_t first, int32_t second) noexcept:
        cdef int32_t place = find(self.pairs, mix(mix(1, first + 1), second + 1))
        if place >= 0:
            return self.gains[place]
        return self.backoffs[first] if 0 <= first < self.backoffs.shape[0] else 0


cdef Readings EDGES = Readings([("", 0, EDGE)])
