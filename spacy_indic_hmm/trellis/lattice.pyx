# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""The two inputs of every decoder: each token's candidate labels, and the transition scores.

All scores are logarithms, and a score of -inf forbids a label or a transition.
"""

import numpy as np

from libc.math cimport exp
from libc.stdint cimport INT16_MAX


cdef class Lattice:
    """The candidate labels of every token in a batch of sentences, each with its emission score.

    Labels are numbered from 0 to `n_labels` - 1.
    """

    def __cinit__(self, int n_labels):
        if not 0 < n_labels < INT16_MAX:
            raise ValueError(f"a lattice has 1 to {INT16_MAX - 1} labels, not {n_labels}")
        self.n_labels = n_labels
        self.tokens.push_back(0)
        self.sentences.push_back(0)

    @staticmethod
    def from_scores(scores, lengths, float margin=INFINITY):
        """Make a lattice from `scores`, which has a row for each token and a column for each label.

        `lengths` gives the number of tokens in each sentence. A label is left out if it scores more
        than `margin` below its token's best label.
        """
        cdef const float[:, ::1] rows = np.ascontiguousarray(scores, dtype=np.float32)
        if sum(lengths) != rows.shape[0] or min(lengths, default=0) < 0:
            raise ValueError("the sentence lengths must add up to the number of rows")
        cdef Lattice lattice = Lattice(rows.shape[1])
        for length in lengths:
            for _ in range(length):
                lattice.add_scores(&rows[lattice.tokens.size() - 1, 0], margin, NULL, rows.shape[1])
            lattice.end_sentence()
        return lattice

    def add_token(self, candidates):
        """Add a token whose `candidates` are (label, required previous label or -1, score)."""
        for label, after, score in candidates:
            if not 0 <= label < self.n_labels:
                raise ValueError(f"label {label} is out of range")
            self.candidates.push_back(Candidate(label, after, score))
            self.has_conditions |= after != ANY
        self.tokens.push_back(self.candidates.size())

    def end_sentence(self):
        """Make a sentence of the tokens that were added since the last sentence ended."""
        self.sentences.push_back(self.tokens.size() - 1)

    cdef int reserve(self, size_t n_tokens) except -1 nogil:
        self.tokens.reserve(n_tokens + 1)
        self.candidates.reserve(8 * n_tokens)
        return 0

    cdef int add_scores(
        self, const float* scores, float margin, const uint8_t* allowed, int n_rivals
    ) except -1 nogil:
        """Add a token with the allowed labels that come within `margin` of the best one.

        Only the first `n_rivals` labels can count as the best.
        """
        cdef float best = -INFINITY
        cdef int label, n_labels = self.n_labels
        if allowed == NULL:
            for label in range(n_rivals):
                best = max(best, scores[label])
        elif margin < INFINITY:
            for label in range(n_rivals):
                best = max(best, scores[label]) if allowed[label] else best
        for label in range(n_labels):
            if (allowed == NULL or allowed[label]) and scores[label] >= best - margin:
                add_candidate(self, label, scores[label])
        self.tokens.push_back(self.candidates.size())
        return 0

    cdef void clear(self) noexcept nogil:
        self.candidates.clear()
        self.tokens.erase(self.tokens.begin() + 1, self.tokens.end())
        self.sentences.erase(self.sentences.begin() + 1, self.sentences.end())


cdef class Transitions:
    """A first- or second-order label model, as an automaton that one decoder can walk.

    `scores[state, label]` scores the next label, and `successors[previous, label]` is the state
    after those two labels. In both, the label number `n_labels` stands for the edge of the
    sentence. Every sentence begins in the state `start`. Unseen contexts that end in the same label
    share a state, so no table is cubic in the labels. A decoder reports each label as its entry in
    `outputs`, so several internal labels may be reported as the same one.
    """

    def __init__(self, scores, successors, int start, outputs=None):
        scores = np.ascontiguousarray(scores, dtype=np.float32)
        successors = np.ascontiguousarray(successors, dtype=np.int32)
        n_states, width = scores.shape
        if successors.shape != (width, width - 1):
            raise ValueError("the successors do not fit the scores")
        if not (0 <= start < n_states and 0 <= successors.min() <= successors.max() < n_states):
            raise ValueError("a state is out of range")
        if not (scores < np.inf).all():
            raise ValueError("a transition score is not a number")
        outputs = np.asarray(range(width - 1) if outputs is None else outputs, dtype=np.int32)
        if outputs.shape != (width - 1,) or outputs.min() < 0:
            raise ValueError("the outputs do not fit the labels")
        self.scores, self.successors, self.outputs = scores, successors, outputs
        self.n_outputs, self.top = outputs.max() + 1, scores.max(initial=0)
        self.n_labels, self.start = width - 1, start
        self.is_first_order = (successors == np.arange(width - 1)).all()

    @staticmethod
    def first_order(scores, outputs=None):
        """Make a first-order model from a square table, `scores[previous label, label]`.

        The last row is for the start of a sentence, and the last column for its end. `outputs`
        gives the number that decoders report for each label: by default, the label's own.
        """
        n_labels = len(scores) - 1
        successors = np.tile(np.arange(n_labels), (n_labels + 1, 1))
        return Transitions(scores, successors, n_labels, outputs)

    cdef int exponentiate(self) except -1:
        """No Python code runs while the table is filled, so no other thread sees half of it."""
        cdef Py_ssize_t state, label
        if self.odds.empty():
            for state in range(self.scores.shape[0]):
                for label in range(self.scores.shape[1]):
                    self.odds.push_back(exp(self.scores[state, label] - self.top))
        return 0

    cdef int check(self, Lattice lattice) except -1:
        if lattice.n_labels != self.n_labels:
            raise ValueError("the lattice and the transitions have different labels")
        return 0
