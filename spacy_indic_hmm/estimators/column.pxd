from spacy_indic_hmm.trellis.paths cimport Paths


cdef class Column:
    cdef Paths numbers
    cdef tuple labels
    cdef list named

    cdef int number(self) except -1
    cpdef list rows(self)
    cdef Py_ssize_t count_missing(self) except -1


cdef inline Column numbered_column(Paths paths, tuple names):
    cdef Column column = Column.__new__(Column)
    column.numbers, column.labels = paths, names
    return column


cdef inline Column column_of_rows(list rows):
    cdef Column column = Column.__new__(Column)
    column.named = rows
    return column
