from spacy_indic_hmm.trellis.paths cimport Paths


cdef class Column:
    cdef Paths numbers
    cdef tuple labels
    cdef list named

    cdef int number(self) except -1
    cpdef list rows(self)
