# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""Parse training sentences, and note the right moves in each state that the parser reaches.

This is the dynamic oracle of Goldberg and Nivre (2013): a move is right if no other move loses
fewer gold arcs. It needs neither a whole gold tree nor a projective one.
"""

import numpy as np

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint32_t
from libcpp.vector cimport vector

from spacy_indic_hmm.estimators.parsing.kernels cimport TILE_ROWS
from spacy_indic_hmm.estimators.parsing.network cimport MoveScorer
from spacy_indic_hmm.estimators.parsing.transitions cimport (
    LEFT, N_FEATURES, N_MOVES, N_SLOTS, RIGHT, SHIFT, ArcRules, State, best_move,
)


@cython.final
cdef class Oracle:
    """Follows the moves of `state`, and counts the gold arcs that each word can still get."""

    cdef State state
    cdef const int32_t* heads  # -1 is an unknown head, and the sentence's length is the root.
    cdef vector[int32_t] in_buffer, on_stack  # How many of each word's dependents are there.
    cdef vector[char] is_stacked

    cdef int start(self, State state, const int32_t* heads) except -1:
        cdef int32_t word
        self.state, self.heads = state, heads
        self.in_buffer.assign(state.length + 2, 0)  # The first place is for the unknown head.
        self.on_stack.assign(state.length + 2, 0)
        self.is_stacked.assign(state.length + 2, False)
        for word in range(state.length):
            self.in_buffer[heads[word] + 1] += 1
        return 0

    cdef int right_moves(self, int valid) noexcept:
        """Give a bit for each of the `valid` moves that loses the fewest arcs."""
        cdef int32_t costs[N_MOVES]
        cdef int32_t top = self.state.top(0), front = self.state.front, head, least
        cdef int move, right = 0
        costs[SHIFT] = costs[LEFT] = costs[RIGHT] = 0
        if valid & 1 << SHIFT:
            head = self.heads[front]
            costs[SHIFT] = self.on_stack[front + 1] + (head != top and self.is_stacked[head + 1])
            costs[SHIFT] += head == self.state.length and top >= 0
        if top >= 0:
            head = self.heads[top]
            costs[RIGHT] = self.in_buffer[top + 1] + (head >= front)
            costs[LEFT] = self.in_buffer[top + 1] + (head > front or 0 <= head == self.state.top(1))
        least = 3 * self.state.length
        for move in range(N_MOVES):
            least = min(least, costs[move]) if valid >> move & 1 else least
        for move in range(N_MOVES):
            right |= (costs[move] == least) << move
        return right & valid

    cdef void follow(self, int move) noexcept:
        """Take note of `move`, before the state makes it."""
        cdef int32_t word = self.state.front if move == SHIFT else self.state.top(0)
        self.in_buffer[self.heads[word] + 1] -= move == SHIFT
        self.on_stack[self.heads[word] + 1] += 1 if move == SHIFT else -1
        self.is_stacked[word + 1] = move == SHIFT


@cython.final
cdef class Steps:
    """The states that a parser reached in a batch of `n_words` words, and what was right in each.

    `features` are rows of a table that has a row for each slot of each word, and then the table of
    states. `valid` and `right` have a bit for each move. `relations` has twice the right relation,
    plus 1 for the move RIGHT, or -1 if no gold arc can be made.
    """

    cdef readonly object features, hidden, valid, right, relations
    cdef readonly Py_ssize_t size
    cdef int32_t[:, ::1] _features
    cdef float[:, ::1] _hidden
    cdef uint8_t[::1] _valid, _right
    cdef int32_t[::1] _relations
    cdef int32_t n_words

    def __init__(self, int32_t n_words, size_t width):
        self.n_words, most = n_words, 2 * n_words
        self._features = self.features = np.empty((most, N_FEATURES), np.int32)
        self._hidden = self.hidden = np.empty((most, width), np.float32)
        self._valid = self.valid = np.empty(most, np.uint8)
        self._right = self.right = np.empty(most, np.uint8)
        self._relations = self.relations = np.empty(most, np.int32)

    cdef void add(
        self, const int32_t* features, int32_t first, int valid, int right, int32_t relation
    ) noexcept:
        """Add a step, whose hidden layer is already stored. `first` is its sentence's start."""
        cdef int32_t i, states = N_SLOTS * self.n_words
        cdef int32_t* row = &self._features[self.size, 0]
        for i in range(N_SLOTS):
            row[i] = i + (N_SLOTS * (first + features[i]) if features[i] >= 0 else states)
        for i in range(N_SLOTS, N_FEATURES):
            row[i] = states + features[i]
        self._valid[self.size], self._right[self.size] = valid, right
        self._relations[self.size] = relation
        self.size += 1


def explore(
    MoveScorer network not None,
    ArcRules grammar not None,
    float[:, ::1] rows not None,
    const size_t[::1] starts not None,
    const uint32_t[::1] facts not None,
    const int32_t[::1] heads not None,
    const int32_t[::1] relations not None,
    const uint8_t[::1] strays not None,
):
    """Encode the words in `rows`, in place, parse them, and give the `Steps`.

    `starts` has each sentence's first word, and then the last one's end. `facts`, `heads` and
    `relations` have a value for each word, with -1 for unknown. In the sentences that `strays`
    marks, the parser makes its own moves, even wrong ones.
    """
    cdef size_t s, first, n = facts.shape[0]
    if (rows.shape[0], rows.shape[1]) != (n + TILE_ROWS, network.stride) or not (
        starts[strays.shape[0]] == n == <size_t>heads.shape[0] == <size_t>relations.shape[0]
    ):
        raise ValueError("the rows do not fit the words")
    cdef Steps steps = Steps(n, network.hidden)
    cdef State state = State(grammar, n)
    cdef Oracle oracle = Oracle()
    network.encode(&rows[0, 0], &starts[0], strays.shape[0])
    for s in range(<size_t>strays.shape[0]):
        first = starts[s]
        state.start(&facts[first], starts[s + 1] - first)
        oracle.start(state, &heads[first])
        walk(network, oracle, steps, &rows[first, 0], &relations[first], first, strays[s])
    return steps


cdef int walk(
    MoveScorer network, Oracle oracle, Steps steps,
    const float* rows, const int32_t* relations, int32_t first, bint strays,
) except -1:
    cdef State state = oracle.state
    cdef int32_t features[N_FEATURES]
    cdef float scores[N_MOVES]
    cdef vector[float] relation_scores = vector[float](network.n_scores)
    cdef float* hidden
    cdef int valid, right, move
    while not state.is_final():
        valid, move = state.valid_moves(), SHIFT
        if valid != 1 << SHIFT:
            hidden, right = &steps._hidden[steps.size, 0], oracle.right_moves(valid)
            state.describe(features)
            network.perceive(hidden, rows, features)
            network.score_moves(scores, hidden)
            steps.add(features, first, valid, right, gold_arc(oracle, relations, right))
            move = best_move(scores, valid if strays else right)
        oracle.follow(move)
        if move == SHIFT:
            state.shift()
        else:
            network.score_relations(relation_scores.data(), hidden, move)
            state.attach(move, state.best_relation(move, relation_scores.data()))
    return 0


cdef inline int32_t gold_arc(Oracle oracle, const int32_t* relations, int right) noexcept:
    cdef int32_t top = oracle.state.top(0)
    cdef int move
    for move in range(LEFT, N_MOVES):
        if right >> move & 1 and oracle.heads[top] == oracle.state.head_for(move):
            return 2 * relations[top] + move - LEFT if relations[top] >= 0 else -1
    return -1
