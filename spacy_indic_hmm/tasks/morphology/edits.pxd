cpdef Py_ssize_t reach(str edit) except -1
cpdef applied(str edit, word)
cpdef bint fits(str edit, str word) except -1
