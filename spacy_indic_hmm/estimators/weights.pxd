from libc.stdint cimport int8_t, int16_t, uint64_t

from spacy_indic_hmm.estimators.keys cimport KeyTable


cdef class WeightTable:
    cdef KeyTable keys
    cdef const int8_t[:, ::1] rows
    cdef float scale
    cdef size_t width, blocks

    cdef void find_rows(self, const uint64_t* keys, size_t n, const int8_t** rows) noexcept nogil
    cdef void add(self, int16_t* total, const int8_t** rows, size_t n) noexcept nogil
