# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""The forward pass of the parser's network. `weights.py` describes its layers.

Each word has one row of floats, which holds all that is computed for the word. For each layer the
row has four blocks of `width` floats: the input, memory, offers and gates. Then come the last
layer's output, and what the word adds to the hidden layer from each slot of a parser's state.
"""

import numpy as np

from libc.stddef cimport ptrdiff_t

from spacy_indic_hmm.estimators.hashing.memory import aligned

from spacy_indic_hmm.estimators.hashing.simd cimport LANES, dot
from spacy_indic_hmm.estimators.parsing.kernels cimport (
    PANEL, TILE_ROWS, affine, project, rectified_sum, scan,
)
from spacy_indic_hmm.estimators.parsing.transitions cimport (
    CHILDREN, LEFT, N_CHILDREN, N_FEATURES, N_MOVES, N_SLOTS,
)

SPARE_ROWS, WIDTH_MULTIPLE = TILE_ROWS, PANEL


cdef class MoveScorer:
    """Holds `layers`, a `Layers` of floats, in the order in which the kernels read them."""

    def __init__(self, layers):
        self.depth, self.width = len(layers.gates), len(layers.slots) - 1
        self.n_relations, self.hidden = len(layers.relations), layers.moves.shape[1]
        self.stride = (4 * self.depth + 1) * self.width + N_SLOTS * self.hidden
        self.n_scores = (self.n_relations + LANES - 1) // LANES * LANES
        self.check(layers)
        self.gates, self.mixers = in_panels(layers.gates, PANEL), in_panels(layers.mixers, PANEL)
        self.slots = in_panels(layers.slots[None], PANEL)[0]
        self.states, self.moves = aligned(layers.states), aligned(layers.moves)
        padded = np.zeros((2, self.hidden, self.n_scores), np.float32)
        padded[:, :, :self.n_relations] = layers.relations.transpose(1, 2, 0)
        self.relations = in_panels(padded, LANES)

    def check(self, layers):
        width, hidden = self.width, self.hidden
        is_in_panels = width and hidden and not (width % PANEL or hidden % PANEL)
        if not is_in_panels or [x.shape for x in layers] != [
            (self.depth, width + 1, 2 * width),
            (self.depth, 2 * width + 1, width),
            (width + 1, N_SLOTS * hidden),
            (CHILDREN + N_CHILDREN * (self.n_relations + 1), hidden),
            (N_MOVES, hidden),
            (self.n_relations, 2, hidden),
        ]:
            raise ValueError("the parser's layers do not fit each other")

    cdef void encode(self, float* rows, const size_t* starts, size_t n_sentences) noexcept nogil:
        """Fill `rows`, which begin with the words' vectors, and are followed by SPARE_ROWS more.

        `starts` has the index of each sentence's first word, and then of the last one's end.
        """
        cdef size_t layer, s, width = self.width, n = starts[n_sentences] - starts[0]
        cdef size_t stride = self.stride
        cdef float* block = rows
        for layer in range(self.depth):
            affine(block + 2 * width, block, stride, n, &self.gates[layer, 0], width, 2 * width, 0)
            for s in range(n_sentences):
                if starts[s] < starts[s + 1]:
                    scan_both_ways(
                        block + (starts[s] - starts[0]) * stride + width,
                        stride, starts[s + 1] - starts[s], width,
                    )
            affine(block + 4 * width, block, stride, n, &self.mixers[layer, 0], 2 * width, width, 1)
            block += 4 * width
        affine(block + width, block, stride, n, &self.slots[0], width, N_SLOTS * self.hidden, 0)

    cdef void perceive(
        self, float* hidden, const float* rows, const int32_t* features
    ) noexcept nogil:
        """Compute the `hidden` layer for a state's `features`. `rows` are its sentence's."""
        cdef const float* parts[N_FEATURES]
        cdef const float* slots = rows + self.stride - N_SLOTS * self.hidden
        cdef int i
        for i in range(N_SLOTS):
            parts[i] = (
                slots + features[i] * self.stride + i * self.hidden
                if features[i] >= 0
                else &self.states[i, 0]
            )
        for i in range(N_SLOTS, N_FEATURES):
            parts[i] = &self.states[features[i], 0]
        rectified_sum(hidden, parts, N_FEATURES, self.hidden)

    cdef void score_moves(self, float* scores, const float* hidden) noexcept nogil:
        cdef int move
        for move in range(N_MOVES):
            scores[move] = dot(hidden, &self.moves[move, 0], self.hidden)

    cdef void score_relations(self, float* scores, const float* hidden, int move) noexcept nogil:
        """`scores` needs room for `n_scores`."""
        project(scores, hidden, &self.relations[move - LEFT, 0], self.hidden, self.n_scores)


cdef inline void scan_both_ways(
    float* memory, ptrdiff_t stride, size_t length, size_t width
) noexcept nogil:
    """The first half of a word's memory is of the words before it, and the rest of those after."""
    scan(memory, memory + width, memory + 2 * width, stride, length, width // 2)
    memory += (length - 1) * stride + width // 2
    scan(memory, memory + width, memory + 2 * width, -stride, length, width // 2)


cdef in_panels(matrices, size_t columns):
    """Give a row for each of `matrices`, which holds one panel of its columns after another."""
    count, height, width = matrices.shape
    panels = matrices.reshape(count, height, width // columns, columns).swapaxes(1, 2)
    return aligned(panels).reshape(count, height * width)
