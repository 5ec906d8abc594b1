from libc.stdint cimport int32_t, uint64_t

from spacy_indic_hmm.estimators.hashing.keys cimport KeyTable


cdef class WordMemo:
    cdef object function
    cdef KeyTable keys
    cdef list values

    cdef add(self, uint64_t key, word, tuple labels)
    cdef int expect(self, list words) except -1
    cdef int32_t recall(self, object word, int32_t label) except? -2
