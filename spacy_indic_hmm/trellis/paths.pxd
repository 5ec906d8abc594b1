from libc.stdint cimport int32_t
from libcpp.vector cimport vector


cdef class Paths:
    cdef vector[int32_t] labels
    cdef vector[size_t] sentences
    cdef vector[double] totals
    cdef readonly bint complete

    cdef Paths copy(self)
    cpdef list named(self, tuple names, list beside=*)
