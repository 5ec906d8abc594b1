# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""Forward-backward, in logarithms so that no sentence is too long."""

import numpy as np

from libc.math cimport INFINITY, exp, log1p
from libc.stdint cimport int32_t
from libcpp.vector cimport vector

from spacy_indic_hmm.trellis.lattice cimport Candidate, Lattice, Transitions, step_score


cdef struct Node:
    double forward
    double backward
    int32_t state
    int32_t label


def posteriors(Lattice lattice not None, Transitions model not None):
    """Give each label's probability at each token, and each sentence's log total over paths."""
    model.check(lattice)
    table = np.zeros((lattice.sentences.back(), model.n_outputs), dtype=np.float32)
    totals = np.zeros(lattice.sentences.size() - 1)
    cdef float[:, ::1] probabilities = table
    cdef double[::1] total = totals
    cdef vector[Node] nodes
    cdef vector[size_t] columns
    cdef size_t s, first, last, token, n
    with nogil:
        for s in range(lattice.sentences.size() - 1):
            first, last = lattice.sentences[s], lattice.sentences[s + 1]
            if first == last:
                continue
            forward(lattice, model, first, last, nodes, columns)
            total[s] = backward(lattice, model, first, last, nodes, columns)
            if total[s] == -INFINITY:
                continue
            for token in range(first, last):
                for n in range(columns[token - first + 1], columns[token - first + 2]):
                    probabilities[token, model.outputs[nodes[n].label]] += exp(
                        nodes[n].forward + nodes[n].backward - total[s]
                    )
    return np.minimum(table, 1, out=table), totals


cdef int forward(
    Lattice lattice, Transitions model, size_t first, size_t last,
    vector[Node]& nodes, vector[size_t]& columns,
) except -1 nogil:
    """Lay out the nodes, a column for the start and one a token, with their forward sums."""
    cdef size_t token, c, n
    cdef int32_t state, current
    cdef Candidate candidate
    cdef double score
    nodes.assign(1, Node(0, -INFINITY, model.start, model.n_labels))
    columns.assign(1, <size_t>0)
    columns.push_back(1)
    for token in range(first, last):
        for c in range(lattice.tokens[token], lattice.tokens[token + 1]):
            candidate, current = lattice.candidates[c], -1
            for n in range(columns[token - first], columns[token - first + 1]):
                state = model.successors[nodes[n].label, candidate.label]
                if state != current:
                    nodes.push_back(Node(-INFINITY, -INFINITY, state, candidate.label))
                    current = state
                score = step_score(&model.scores[nodes[n].state, 0], nodes[n].label, candidate)
                add_log(&nodes.back().forward, nodes[n].forward + score)
        columns.push_back(nodes.size())
    return 0


cdef double backward(
    Lattice lattice, Transitions model, size_t first, size_t last,
    vector[Node]& nodes, vector[size_t]& columns,
) noexcept nogil:
    """Fill in the backward sums, meeting each column's nodes in the order `forward` made them."""
    cdef size_t column, c, n, target
    cdef int32_t state, current
    cdef Candidate candidate
    cdef double score
    for n in range(columns[last - first], nodes.size()):
        nodes[n].backward = model.scores[nodes[n].state, model.n_labels]
    for column in range(last - first, 0, -1):
        target = columns[column] - 1
        for c in range(lattice.tokens[first + column - 1], lattice.tokens[first + column]):
            candidate, current = lattice.candidates[c], -1
            for n in range(columns[column - 1], columns[column]):
                state = model.successors[nodes[n].label, candidate.label]
                target += state != current
                current = state
                score = step_score(&model.scores[nodes[n].state, 0], nodes[n].label, candidate)
                add_log(&nodes[n].backward, nodes[target].backward + score)
    return nodes[0].backward


cdef inline void add_log(double* total, double term) noexcept nogil:
    cdef double high = max(total[0], term), gap = min(total[0], term) - high
    # Beyond this gap the smaller term is lost to rounding. Two -infs give NaN, which also fails.
    total[0] = high + log1p(exp(gap)) if gap > -30 else high
