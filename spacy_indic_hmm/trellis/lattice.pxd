from libc.math cimport INFINITY
from libc.stdint cimport int16_t, int32_t, uint8_t
from libcpp.vector cimport vector

cdef enum:
    ANY = -1


cdef struct Candidate:
    int16_t label
    int16_t after  # The label that must precede this one, or ANY.
    float score


cdef class Lattice:
    cdef readonly int n_labels
    cdef vector[Candidate] candidates
    cdef bint has_conditions  # Whether some candidate has an `after`.
    # Where each token starts in `candidates`, and where each sentence starts in `tokens`. Both have
    # one more entry, for the end of the last.
    cdef vector[size_t] tokens
    cdef vector[size_t] sentences

    cdef int reserve(self, size_t n_tokens) except -1 nogil
    cdef int add_scores(
        self, const float* scores, float margin, const uint8_t* allowed, int n_rivals
    ) except -1 nogil
    cdef void clear(self) noexcept nogil


cdef class Transitions:
    cdef readonly int n_labels
    cdef readonly int start
    cdef bint is_first_order  # Whether each label leads to the state of its own number.
    cdef const float[:, ::1] scores
    cdef const int32_t[:, ::1] successors
    cdef const int32_t[::1] outputs
    cdef int n_outputs
    cdef vector[double] odds  # exp(scores - top), once `exponentiate` has run.
    cdef double top

    cdef int exponentiate(self) except -1
    cdef int check(self, Lattice lattice) except -1


cdef inline double step_score(
    const float* from_state, int previous, Candidate candidate
) noexcept nogil:
    """What a path gains by taking `candidate` after the label `previous`."""
    if candidate.after != ANY and candidate.after != previous:
        return -INFINITY
    return <double>from_state[candidate.label] + candidate.score


cdef inline int add_candidate(Lattice lattice, int label, float score) except -1 nogil:
    """Fill in the candidate in place: copying a struct just after writing it stalls the CPU."""
    lattice.candidates.emplace_back()
    cdef Candidate* added = &lattice.candidates.back()
    added.label, added.after, added.score = label, ANY, score
    return 0
