from libc.stdint cimport int8_t, int32_t, uint32_t
from libcpp.vector cimport vector

cdef enum:
    MOST_PROFILES = 128  # As in table.py.
    STEPS = 8  # A word's score is kept in this many steps for each unit of log probability.


cdef class WordScorer:
    cdef readonly tuple profiles
    cdef int size, english
    cdef vector[float] unseen
    cdef vector[uint32_t] directory
    # For each entry: the bits of its key that `directory` lacks, then its owner, then its weight.
    cdef const uint32_t[::1] entries

    cdef int score(self, str word, float* scores) except -1
    cdef void expect(self, const uint32_t* keys, size_t count) noexcept
    cdef bint add_weights(self, uint32_t key, int32_t* sums) noexcept
