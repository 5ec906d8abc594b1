from libc.stdint cimport int32_t, uint32_t, uint64_t
from libcpp.vector cimport vector

cdef enum:
    SHIFT, LEFT, RIGHT, N_MOVES

cdef enum:
    N_SLOTS = 4  # The top three words of the stack, and the first of the buffer.
    N_FEATURES = N_SLOTS + 9
    # Where each kind of feature starts in the table of states. Before them come the empty slots.
    DISTANCES = N_SLOTS
    VALENCIES = DISTANCES + 2 * 8
    CHILDREN = VALENCIES + 3 * 8
    N_CHILDREN = 4


cdef struct Word:
    int32_t head  # The sentence's length stands for the root.
    int32_t relation
    int32_t leftmost, rightmost  # The relations of the outermost dependents plus one, or else 0.
    uint32_t facts


cdef class ArcRules:
    cdef vector[uint64_t] bars
    cdef vector[uint32_t] gifts
    cdef vector[int32_t] adnominal
    cdef uint32_t leaf, nominal, clausal, argument

    cdef int32_t first_relation(self, uint32_t facts) noexcept nogil


cdef class State:
    cdef ArcRules grammar
    cdef vector[Word] words
    cdef vector[int32_t] stack
    cdef int32_t length, front, depth, last_head, stacked_leaves
    cdef uint32_t leaf

    cdef void start(self, const uint32_t* facts, int32_t length) noexcept nogil
    cdef int32_t top(self, int32_t below) noexcept nogil
    cdef bint is_final(self) noexcept nogil
    cdef int valid_moves(self) noexcept nogil
    cdef void describe(self, int32_t* features) noexcept nogil
    cdef int32_t head_for(self, int move) noexcept nogil
    cdef int32_t best_relation(self, int move, const float* scores) noexcept nogil
    cdef void shift(self) noexcept nogil
    cdef void attach(self, int move, int32_t relation) noexcept nogil
    cdef void finish(self) noexcept nogil


cdef inline int best_move(const float* scores, int allowed) noexcept nogil:
    """Give the move with the best of `scores`, among those whose bit is set in `allowed`."""
    cdef int move, best = SHIFT if allowed & 1 << SHIFT else LEFT if allowed & 1 << LEFT else RIGHT
    for move in range(LEFT, N_MOVES):
        best = move if (allowed >> move & 1) & (scores[move] > scores[best]) else best
    return best
