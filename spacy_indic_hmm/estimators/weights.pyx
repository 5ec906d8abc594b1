# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""A row of 8-bit weights, one a label, for each feature."""

from libc.math cimport INFINITY

from spacy_indic_hmm.estimators.keys cimport find
from spacy_indic_hmm.estimators.rows cimport LANES, add_weights, prefetch

ROW_MULTIPLE = LANES


cdef class WeightTable:
    def __init__(self, keys, rows not None, float scale):
        self.keys, self.rows, self.scale = KeyTable(keys), rows, scale
        self.width = self.rows.shape[1]
        self.blocks = self.width // LANES
        if len(rows) != len(keys) or self.width % LANES or not 0 < scale < INFINITY:
            raise ValueError("the weights do not fit the features")

    cdef void find_rows(self, const uint64_t* keys, size_t n, const int8_t** rows) noexcept nogil:
        """Give NULL for a key that is 0 or unknown.

        Most of a look-up is waiting for memory, so many are started before any is needed.
        """
        cdef size_t i
        cdef int row
        for i in range(n):
            prefetch(&self.keys.slots[keys[i] & self.keys.mask])
        for i in range(n):
            row = find(self.keys, keys[i]) if keys[i] else -1
            rows[i] = NULL
            if row >= 0:
                rows[i] = &self.rows[row, 0]
                prefetch(rows[i])
                prefetch(rows[i] + self.width - 1)

    cdef void add(self, int16_t* total, const int8_t** rows, size_t n) noexcept nogil:
        cdef size_t i
        for i in range(n):
            if rows[i] != NULL:
                add_weights(total, rows[i], self.blocks)
