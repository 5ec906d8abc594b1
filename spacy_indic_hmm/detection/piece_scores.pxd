from libc.stdint cimport int8_t, int16_t, int32_t, uint32_t
from libcpp.vector cimport vector

from spacy_indic_hmm.detection.word_scores cimport WordScorer
from spacy_indic_hmm.estimators.hashing.keys cimport KeyTable, bucket_of, find, quick_hash
from spacy_indic_hmm.estimators.hashing.simd cimport prefetch

cdef enum:
    LANES = 16  # A row of scores is padded to a multiple of this, so that rows add up as vectors.


cdef struct Piece:
    int16_t script  # An index into `words.SCRIPTS`.
    int16_t words
    uint32_t row  # Where its scores start in `rows`, if its script has several languages.


cdef class PieceScores:
    cdef object table_of
    cdef list scorers
    cdef KeyTable keys
    cdef vector[Piece] pieces
    cdef vector[int8_t] rows

    cdef WordScorer scorer(self, int script)
    cdef Piece add(self, text) except *


cdef inline Piece piece_of(PieceScores scores, text) except *:
    """Its `row` is valid only until Python code runs, which may let another thread in."""
    cdef int32_t place = find(scores.keys, quick_hash(text)) if isinstance(text, str) else -1
    return scores.pieces[place] if place >= 0 else scores.add(text)


cdef inline int expect(PieceScores scores, list pieces) except -1:
    """Start to fetch what `piece_of` will need for `pieces`."""
    for text in pieces:
        if type(text) is str:
            prefetch(bucket_of(scores.keys, quick_hash(text)))
    return 0


cdef inline size_t padded(size_t size) noexcept:
    return (size + LANES - 1) // LANES * LANES
