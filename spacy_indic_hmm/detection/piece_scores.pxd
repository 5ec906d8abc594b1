from libc.stdint cimport int8_t, int32_t, uint64_t
from libcpp.vector cimport vector

from spacy_indic_hmm.detection.word_scores cimport WordScorer
from spacy_indic_hmm.estimators.hashing.keys cimport KeyTable, find, quick_hash

cdef enum:
    LANES = 16  # A row of scores is padded to a multiple of this, so that rows add up as vectors.


cdef struct Piece:
    int32_t script  # An index into `words.SCRIPTS`.
    int32_t words
    size_t row  # Where its scores start in `rows`, if its script has several languages.


cdef class PieceScores:
    cdef object table_of
    cdef dict scorers
    cdef KeyTable keys
    cdef vector[Piece] pieces
    cdef vector[int8_t] rows

    cdef WordScorer scorer(self, int script)
    cdef int32_t add(self, text) except -1


cdef inline const Piece* piece_of(PieceScores scores, text) except NULL:
    """The result is valid only until Python code runs, which may let another thread in."""
    cdef int32_t place = find(scores.keys, quick_hash(text)) if isinstance(text, str) else -1
    if place < 0:
        place = scores.add(text)
    return &scores.pieces[place]


cdef inline size_t padded(size_t size) noexcept:
    return (size + LANES - 1) // LANES * LANES
