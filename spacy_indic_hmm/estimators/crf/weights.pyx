# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""The CRF's weights: for each feature, a row with an 8-bit weight for each state."""

from libc.math cimport INFINITY

from spacy_indic_hmm.estimators.hashing.keys cimport bucket_of
from spacy_indic_hmm.estimators.hashing.simd cimport LANES, prefetch, rows_of_keys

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
        rows_of_keys(
            self.keys.slots, self.keys.mask, &self.rows[0, 0], self.rows.shape[0], self.width,
            self.zeros.data(), keys, n, rows,
        )
