# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""The CRF's weights: for each feature, a row with an 8-bit weight for each state."""

from libc.math cimport INFINITY

from spacy_indic_hmm.estimators.hashing.keys cimport bucket_of, find
from spacy_indic_hmm.estimators.hashing.simd cimport LANES, prefetch

ROW_MULTIPLE = LANES


cdef class WeightTable:
    """`rows` of weights, one for each feature hash in `keys`. A weight times `scale` is a score."""

    def __init__(self, keys, rows not None, float scale):
        self.keys, self.rows, self.scale = KeyTable(keys), rows, scale
        self.width = self.rows.shape[1]
        self.zeros.resize(self.width)
        if len(rows) != len(keys) or self.width % LANES or not 0 < scale < INFINITY:
            raise ValueError("the weights do not fit the features")

    cdef void expect(self, const uint64_t* keys, size_t n) noexcept nogil:
        """Prefetch the buckets of `keys` for `find_rows`: a look-up mostly waits for memory."""
        cdef size_t i
        for i in range(n):
            prefetch(bucket_of(self.keys, keys[i]))

    cdef void find_rows(self, const uint64_t* keys, size_t n, const int8_t** rows) noexcept nogil:
        """Give a row of zeros for a key that is 0 or unknown."""
        cdef const int8_t* choices[2]
        cdef size_t i
        cdef int row
        choices[0] = self.zeros.data()
        for i in range(n):
            row = find(self.keys, keys[i])
            choices[1] = &self.rows[max(row, 0), 0]
            rows[i] = choices[row >= 0]  # A branch here would be mispredicted half the time.
            prefetch(rows[i])
            prefetch(rows[i] + self.width - 1)
