from libc.stdint cimport int8_t, int32_t, uint8_t, uint32_t
from libcpp.vector cimport vector

cdef enum:
    MOST_PROFILES = 128  # As in table.py.
    STEPS = 8  # A word's score is kept in this many steps for each unit of log probability.


cdef class WordScorer:
    cdef readonly tuple profiles
    cdef int size, english
    cdef vector[float] unseen
    cdef vector[uint32_t] directory
    cdef const uint32_t[::1] keys
    cdef const uint8_t[::1] owners
    cdef const int8_t[::1] weights

    cdef int score(self, str word, float* scores) except -1
    cdef size_t first_entry(self, uint32_t key) noexcept
    cdef void add_spelling(self, str padded, float* scores) noexcept
