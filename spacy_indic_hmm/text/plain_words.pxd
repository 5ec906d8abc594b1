cdef enum:
    FIRST_PLAIN = 0x600  # The Arabic block, and then the Indic ones.
    N_PLAIN = 0x780


cdef class QuickFold:
    cdef object fold, pairs
    cdef char roles[N_PLAIN]
    # Two adjacent characters may be one of `pairs` if `leads` of the first shares a bit with
    # `follows` of the second.
    cdef unsigned long long leads[N_PLAIN]
    cdef unsigned long long follows[N_PLAIN]

    cpdef bint is_plain(self, word) except -1
    cdef int role_of(self, Py_UCS4 character) except -1
