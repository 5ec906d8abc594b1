from libc.stdint cimport int32_t, uint16_t
from libcpp.vector cimport vector

cdef enum:
    EDGE = 0


cdef struct Arc:
    uint16_t label, symbol
    float score
    int32_t target


cdef struct State:
    int32_t first_arc, suffix
    float backoff


cdef class Automaton:
    cdef vector[Arc] arcs
    cdef vector[State] states  # With one more at the end, where the last state's arcs end.
    cdef int32_t start


cdef inline const Arc* first_arc(Automaton model, int32_t state, int32_t label) noexcept nogil:
    """Give the likeliest arc of `state` with `label`, or some arc without that label."""
    cdef const Arc* arc = model.arcs.data() + model.states[state].first_arc
    cdef int32_t size = model.states[state + 1].first_arc - model.states[state].first_arc
    while size > 1:  # A binary search without a branch to mispredict.
        arc += size // 2 * (arc[size // 2 - 1].label < label)
        size -= size // 2
    return arc
