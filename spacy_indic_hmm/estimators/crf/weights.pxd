from libc.stdint cimport int8_t, uint64_t
from libcpp.vector cimport vector

from spacy_indic_hmm.estimators.hashing.keys cimport KeyTable


cdef class WeightTable:
    cdef KeyTable keys
    cdef const int8_t[:, ::1] rows
    cdef float scale
    cdef size_t width
    cdef vector[int8_t] zeros

    cdef void expect(self, const uint64_t* keys, size_t n) noexcept nogil
    cdef void find_rows(self, const uint64_t* keys, size_t n, const int8_t** rows) noexcept nogil
