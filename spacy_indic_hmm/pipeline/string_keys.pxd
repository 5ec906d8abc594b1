from libc.stdint cimport uint64_t
from libcpp.vector cimport vector

from spacy_indic_hmm.estimators.hashing.keys cimport KeyTable


cdef struct Entry:
    uint64_t hash, key  # Python's hash of a string, and spaCy's key for it.


cdef class StringKeys:
    cdef object vocab, strings, whitespace
    cdef KeyTable known
    cdef vector[Entry] entries

    cdef uint64_t key(self, string) except? 0
    cdef int expect(self, list strings) except -1
    cdef uint64_t remembered(self, string) except? 0
    cdef uint64_t for_whitespace(self, uint64_t text) except? 0
    cdef tuple add(self, string)


cdef StringKeys keys_in(vocab, int attribute)
