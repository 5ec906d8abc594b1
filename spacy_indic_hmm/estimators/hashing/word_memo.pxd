from libc.stdint cimport int32_t
from libcpp.vector cimport vector

from spacy_indic_hmm.estimators.hashing.keys cimport KeyTable


cdef class WordMemo:
    cdef object function
    cdef KeyTable keys
    cdef vector[int32_t] values

    cdef int expect(self, list words) except -1
    cdef int32_t recall(self, object word, int32_t label) except? -2
