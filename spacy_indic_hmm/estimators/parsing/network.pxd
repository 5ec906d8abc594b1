from libc.stdint cimport int32_t


cdef class MoveScorer:
    cdef const float[:, ::1] gates, mixers, states, moves, relations
    cdef const float[::1] slots
    cdef readonly size_t depth, width, hidden, stride, n_relations
    cdef size_t n_scores

    cdef void encode(self, float* rows, const size_t* starts, size_t n_sentences) noexcept nogil
    cdef void perceive(
        self, float* hidden, const float* rows, const int32_t* features
    ) noexcept nogil
    cdef void score_moves(self, float* scores, const float* hidden) noexcept nogil
    cdef void score_relations(self, float* scores, const float* hidden, int move) noexcept nogil
