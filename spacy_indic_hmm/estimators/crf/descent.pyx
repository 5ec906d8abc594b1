# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""Train a first-order conditional random field by AdaGrad, with dropout.

The gradient is the expected counts over all paths, less those over the paths that the gold
labels allow. So a token may have one label, a set of them or none. Labels that score far below a
token's best are left out of the lattice and the update, which is where the speed comes from.
"""

import numpy as np

from libc.math cimport INFINITY, exp, expf, fabsf, sqrtf
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libcpp.vector cimport vector

from spacy_indic_hmm.estimators.hashing.keys cimport mix
from spacy_indic_hmm.estimators.hashing.simd cimport prefetch
from spacy_indic_hmm.trellis.lattice cimport Candidate, Lattice

cdef size_t LOOK_AHEAD = 12
cdef float MARGIN = 7
cdef float LEAST_GRADIENT = 0.004
# A longer sentence is learned in pieces, as a single update would learn too little from it.
cdef int64_t LONGEST_PIECE = 200


cdef class Trainer:
    """Changes `weights` and `transitions` in place. A transition of -inf stays forbidden."""

    cdef const int32_t[:, ::1] features
    cdef const int32_t[::1] gold
    cdef const uint8_t[:, ::1] masks
    cdef const int64_t[::1] starts
    cdef float[:, ::1] weights, squares, transitions
    cdef float[::1] transition_squares, transition_gradient
    cdef double[:, ::1] factors
    cdef float rate, dropout
    cdef uint64_t random
    cdef int n_labels, first_child
    cdef vector[int] parents
    cdef Lattice free, bound
    cdef vector[int32_t] kept, touched, moved
    cdef vector[size_t] kept_starts
    cdef vector[float] scores, gradient
    cdef vector[double] emission, forward, backward, scales

    def __init__(
        self, features, gold, masks, starts, weights, transitions,
        damping, float rate, float dropout, uint64_t seed, parents=(),
    ):
        """Prepare to train on tokens whose sentences begin at the indices `starts`.

        `starts` ends with the number of tokens. `features` has each token's row numbers in
        `weights`, with -1 for none. `gold` has each token's row number in `masks`, and that row
        says which labels the token may have.

        `damping` is AdaGrad's initial sum of squares for each row of `weights`. The `transitions`
        use the largest of these. `rate` is the learning rate, `dropout` the share of features left
        out of each update, and `seed` decides which are left out.

        The last columns of `weights` may be pair states (see `states.py`). For each of these,
        `parents` names the column whose weights are added to the state's own.
        """
        self.parents = parents
        self.features, self.gold, self.masks, self.starts = features, gold, masks, starts
        self.weights, self.transitions = weights, transitions
        self.squares = np.full_like(weights, damping[:, None])
        self.transition_squares = np.full(transitions.size, damping.max(), dtype=np.float32)
        self.transition_gradient = np.zeros(transitions.size, dtype=np.float32)
        self.factors = np.exp(transitions, dtype=np.float64)
        self.rate, self.dropout, self.random = rate, dropout, seed
        self.n_labels = len(transitions) - 1
        self.first_child = self.n_labels - len(parents)
        self.free, self.bound = Lattice(self.n_labels), Lattice(self.n_labels)

    def learn(self, const int64_t[::1] sentences):
        """Make one update for each sentence number in `sentences`, or several for a long one."""
        cdef int64_t i, start, first, end, last
        with nogil:
            for i in range(sentences.shape[0]):
                start = first = self.starts[sentences[i]]
                end = self.starts[sentences[i] + 1]
                while first < end:
                    last = min(first + LONGEST_PIECE, end)
                    self.learn_piece(first, last, first == start, last == end)
                    first = last

    cdef int learn_piece(
        self, int64_t first, int64_t last, bint opens, bint closes
    ) except -1 nogil:
        self.score(first, last)
        self.gradient.assign(self.scores.size(), 0)
        self.fill(self.bound, first, last, INFINITY, True)
        if not self.sum_paths(self.bound, opens, closes):
            return 0  # The gold labels allow no path.
        self.add_expected(self.bound, opens, closes, -1)
        self.fill(self.free, first, last, MARGIN, False)
        if not self.sum_paths(self.free, opens, closes):
            self.fill(self.free, first, last, INFINITY, False)
            self.sum_paths(self.free, opens, closes)
        self.add_expected(self.free, opens, closes, 1)
        self.update_weights(last - first)
        self.update_transitions()
        return 0

    cdef int score(self, int64_t first, int64_t last) except -1 nogil:
        """Draw the features that each token keeps this time, and sum their weights."""
        cdef uint64_t threshold = <uint64_t>(self.dropout * 65536)
        cdef float boost = 1 / (1 - self.dropout)
        cdef float* total
        cdef const float* row
        cdef int64_t token
        cdef size_t k, label, used = 0, n_labels = self.n_labels
        cdef Py_ssize_t t
        self.kept.resize((last - first) * self.features.shape[1] + 1)
        self.kept_starts.assign(1, <size_t>0)
        for token in range(first, last):
            for t in range(self.features.shape[1]):
                self.random += 1
                self.kept[used] = self.features[token, t]
                used += (self.kept[used] >= 0) & ((mix(self.random, 0) & 65535) >= threshold)
            self.kept_starts.push_back(used)
        self.scores.assign((last - first) * n_labels, 0)
        for token in range(last - first):
            total = &self.scores[token * n_labels]
            for k in range(self.kept_starts[token], self.kept_starts[token + 1]):
                self.fetch(self.kept[min(k + LOOK_AHEAD, used - 1)])
                row = &self.weights[self.kept[k], 0]
                for label in range(n_labels):
                    total[label] += row[label]
            for label in range(n_labels):
                total[label] *= boost
            for k in range(self.parents.size()):
                total[self.first_child + k] += total[self.parents[k]]
        return 0

    cdef inline void fetch(self, int32_t feature) noexcept nogil:
        cdef int line
        for line in range(min(self.n_labels // 16 + 1, 4)):
            prefetch(&self.weights[feature, 0] + 16 * line)

    cdef int fill(
        self, Lattice lattice, int64_t first, int64_t last, float margin, bint by_gold
    ) except -1 nogil:
        cdef int64_t token
        lattice.clear()
        for token in range(first, last):
            lattice.add_scores(
                &self.scores[(token - first) * self.n_labels],
                margin,
                &self.masks[self.gold[token], 0] if by_gold else NULL,
                self.first_child,
            )
        return 0

    cdef int sum_paths(self, Lattice lattice, bint opens, bint closes) except -1 nogil:
        """The forward pass, rescaled at each token. False if there is no path."""
        cdef const Candidate* candidates = lattice.candidates.data()
        cdef const size_t* tokens = lattice.tokens.data()
        cdef size_t length = lattice.tokens.size() - 1, token, c, p
        cdef double reach, total
        cdef float best
        cdef int label
        self.emission.resize(lattice.candidates.size())
        self.forward.resize(lattice.candidates.size())
        self.scales.resize(length)
        for token in range(length):
            best, total = -INFINITY, 0
            for c in range(tokens[token], tokens[token + 1]):
                best = max(best, candidates[c].score)
            for c in range(tokens[token], tokens[token + 1]):
                label = candidates[c].label
                self.emission[c] = expf(candidates[c].score - best) + 1e-30
                if closes and token + 1 == length:
                    self.emission[c] *= self.factors[label, self.n_labels]
                if token == 0:
                    reach = self.factors[self.n_labels, label] if opens else 1
                else:
                    reach = 0
                    for p in range(tokens[token - 1], tokens[token]):
                        reach += self.forward[p] * self.factors[candidates[p].label, label]
                self.forward[c] = reach * self.emission[c]
                total += self.forward[c]
            if not total > 0:
                return False
            self.scales[token] = 1 / total
            for c in range(tokens[token], tokens[token + 1]):
                self.forward[c] *= self.scales[token]
        return True

    cdef int add_expected(self, Lattice lattice, bint opens, bint closes, int sign) except -1 nogil:
        """The backward pass, which adds the expected counts to the gradients."""
        cdef const Candidate* candidates = lattice.candidates.data()
        cdef const size_t* tokens = lattice.tokens.data()
        cdef size_t length = lattice.tokens.size() - 1, token, c, p
        cdef double onward, step, share
        cdef int label
        self.backward.assign(lattice.candidates.size(), 0)
        for c in range(tokens[length - 1], tokens[length]):
            self.backward[c] = 1
        for token in reversed(range(length)):
            for c in range(tokens[token], tokens[token + 1]):
                label, share = candidates[c].label, self.forward[c] * self.backward[c]
                if share < 1e-6:
                    continue
                self.gradient[token * self.n_labels + label] += sign * share
                if closes and token + 1 == length:
                    self.count(label, self.n_labels, sign * share)
                if token == 0:
                    if opens:
                        self.count(self.n_labels, label, sign * share)
                    continue
                onward = self.emission[c] * self.backward[c] * self.scales[token]
                for p in range(tokens[token - 1], tokens[token]):
                    step = self.factors[candidates[p].label, label] * onward
                    self.backward[p] += step
                    if self.forward[p] * step > 1e-4:
                        self.count(candidates[p].label, label, sign * self.forward[p] * step)
        return 0

    cdef inline int count(self, int before, int after, float amount) except -1 nogil:
        cdef int cell = before * (self.n_labels + 1) + after
        if self.transition_gradient[cell] == 0:
            self.touched.push_back(cell)
        self.transition_gradient[cell] += amount
        return 0

    cdef int update_weights(self, int64_t length) except -1 nogil:
        cdef float* gradient
        cdef float* weights
        cdef float* squares
        cdef int64_t token
        cdef size_t k
        cdef int label
        for token in range(length):
            gradient = &self.gradient[token * self.n_labels]
            for k in range(self.parents.size()):
                gradient[self.parents[k]] += gradient[self.first_child + k]
            self.moved.clear()
            for label in range(self.n_labels):
                if fabsf(gradient[label]) > LEAST_GRADIENT:
                    self.moved.push_back(label)
            if self.moved.empty():
                continue
            for k in range(self.kept_starts[token], self.kept_starts[token + 1]):
                weights, squares = &self.weights[self.kept[k], 0], &self.squares[self.kept[k], 0]
                for label in self.moved:
                    squares[label] += gradient[label] * gradient[label]
                    weights[label] -= self.rate * gradient[label] / sqrtf(squares[label])
        return 0

    cdef void update_transitions(self) noexcept nogil:
        cdef float* transitions = &self.transitions[0, 0]
        cdef double* factors = &self.factors[0, 0]
        cdef float gradient
        cdef int32_t cell
        for cell in self.touched:
            gradient = self.transition_gradient[cell]
            self.transition_gradient[cell] = 0
            self.transition_squares[cell] += gradient * gradient
            transitions[cell] -= self.rate * gradient / sqrtf(self.transition_squares[cell])
            factors[cell] = exp(transitions[cell])
        self.touched.clear()
