from libc.stdint cimport uint8_t
from libcpp.vector cimport vector

ctypedef const uint8_t* Mask


cdef inline int unpack_constraints(
    dict constraints, size_t n_tokens, Py_ssize_t n_labels, vector[Mask]& masks
) except -1:
    """Turn {token index: a byte for each label} into a pointer for each token in `masks`.

    An unconstrained token gets NULL. If there are no constraints at all, `masks` is left as it is.
    """
    cdef bytes mask
    if constraints:
        masks.resize(n_tokens)
        for token, mask in constraints.items():
            if len(mask) != n_labels or not 0 <= <Py_ssize_t>token < <Py_ssize_t>n_tokens:
                raise ValueError("a constraint does not fit the tokens or the labels")
            masks[<size_t>token] = <Mask>mask
    return 0
