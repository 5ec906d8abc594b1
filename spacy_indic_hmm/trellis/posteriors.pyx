# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""Forward-backward, scaled at each token so that no sentence is too long (Rabiner 1989)."""

import numpy as np

from libc.math cimport INFINITY, exp, expf, log
from libc.stdint cimport int32_t
from libcpp.vector cimport vector

from spacy_indic_hmm.trellis.lattice cimport ANY, Candidate, Lattice, Transitions
from spacy_indic_hmm.trellis.paths cimport Paths


cdef struct Node:
    double forward
    double backward
    double emission  # The candidate's emission, scaled like the rest of its column.
    int32_t state
    int32_t label


cdef struct Trellis:
    vector[Node] nodes
    vector[size_t] columns  # Offsets in `nodes`: of the start node, of each token, of the end.
    double log_total


def posteriors(Lattice lattice not None, Transitions model not None):
    """Run forward-backward over `lattice`, with the transition scores of `model`.

    Give two arrays: each label's posterior probability at each token, and for each sentence the
    logarithm of the sum of exp(score) over all its paths.
    """
    model.check(lattice)
    model.exponentiate()
    table = np.zeros((lattice.sentences.back(), model.n_outputs), dtype=np.float32)
    totals = np.zeros(lattice.sentences.size() - 1)
    cdef float[:, ::1] probabilities = table
    cdef double[::1] total = totals
    cdef Trellis work
    cdef Node* node
    cdef size_t s, first, i, n
    with nogil:
        for s in range(lattice.sentences.size() - 1):
            first = lattice.sentences[s]
            for i in range(<size_t>forward_backward(lattice, model, s, work)):
                for n in range(work.columns[i + 1], work.columns[i + 2]):
                    node = &work.nodes[n]
                    probabilities[first + i, model.outputs[node.label]] += share_of(node)
            total[s] = work.log_total
    return np.minimum(table, 1, out=table), totals


def posteriors_of(
    Lattice lattice not None, Transitions model not None, Paths chosen not None, tuple numbers
):
    """Give the posterior probability of each token's `chosen` label, as one flat list.

    `lattice` and `model` are as for `posteriors`. `chosen` may number its labels differently from
    the model: `numbers[label]` is the model's number for each, or -1 for a label that the model
    lacks. Give None if a sentence has no path.
    """
    model.check(lattice)
    model.exponentiate()
    if chosen.sentences != lattice.sentences:
        raise ValueError("the labels do not fit the words")
    cdef vector[int32_t] outputs = numbers
    cdef vector[double] chances = vector[double](chosen.labels.size())
    cdef Trellis work
    cdef size_t s, first, i, n
    cdef int32_t wanted
    cdef double chance
    cdef bint is_complete = True
    with nogil:
        for s in range(lattice.sentences.size() - 1):
            first = lattice.sentences[s]
            for i in range(<size_t>forward_backward(lattice, model, s, work)):
                wanted, chance = outputs.at(chosen.labels[first + i]), 0
                for n in range(work.columns[i + 1], work.columns[i + 2]):
                    if model.outputs[work.nodes[n].label] == wanted:
                        chance += share_of(&work.nodes[n])
                chances[first + i] = min(chance, 1.0)
            is_complete &= work.log_total > -INFINITY
    return <list>chances if is_complete else None


cdef inline double share_of(Node* node) noexcept nogil:
    return node.forward * node.backward


cdef Py_ssize_t forward_backward(
    Lattice lattice, Transitions model, size_t sentence, Trellis& work
) except -1 nogil:
    """Fill `work` for one sentence. Give the sentence's length, or 0 if it has no path."""
    cdef size_t first = lattice.sentences[sentence], last = lattice.sentences[sentence + 1], token
    work.nodes.reserve(lattice.tokens[last] - lattice.tokens[first] + 1)
    work.nodes.assign(1, Node(1, 0, 1, model.start, model.n_labels))
    work.columns.assign(1, <size_t>0)
    work.columns.push_back(1)
    work.log_total = 0
    if first == last:
        return 0
    for token in range(first, last):
        if not forward(lattice, model, token, work):
            return 0
    if not finish(model, work):
        return 0
    for token in range(last, first + 1, -1):
        backward(lattice, model, token - 1, token - first, work)
    return last - first


cdef inline double step(
    const double* odds, size_t width, Node* before, Candidate candidate
) noexcept nogil:
    if candidate.after != ANY and candidate.after != before.label:
        return 0
    return odds[before.state * width + candidate.label]


cdef inline int forward(
    Lattice lattice, Transitions model, size_t token, Trellis& work
) except -1 nogil:
    """Add a column of nodes whose forward values sum to 1. False if no path reaches it."""
    cdef size_t start = work.columns[work.columns.size() - 2], end = work.columns.back(), c, n
    cdef size_t width = model.n_labels + 1
    cdef const double* odds = model.odds.data()
    cdef float best = -INFINITY
    cdef double emission, total = 0, mass
    cdef int32_t state
    cdef Candidate candidate
    for c in range(lattice.tokens[token], lattice.tokens[token + 1]):
        best = max(best, lattice.candidates[c].score)
    for c in range(lattice.tokens[token], lattice.tokens[token + 1]):
        candidate, n = lattice.candidates[c], start
        # Single precision is quicker, but its range is narrow.
        emission = candidate.score - best
        emission = expf(<float>emission) if emission > -80 else exp(emission)
        while n < end:  # Adjacent earlier nodes that lead to the same state share one new node.
            state, mass = model.successors[work.nodes[n].label, candidate.label], 0
            while n < end and leads_to(model, &work.nodes[n], candidate, state):
                mass += work.nodes[n].forward * step(odds, width, &work.nodes[n], candidate)
                n += 1
            work.nodes.push_back(Node(mass * emission, 0, emission, state, candidate.label))
            total += mass * emission
    work.columns.push_back(work.nodes.size())
    if not rescale(total, best + model.top, work):
        return False
    total = 1 / total
    for n in range(end, work.nodes.size()):
        work.nodes[n].forward *= total
        work.nodes[n].emission *= total
    return True


cdef inline bint leads_to(
    Transitions model, Node* node, Candidate candidate, int32_t state
) noexcept nogil:
    return model.is_first_order or model.successors[node.label, candidate.label] == state


cdef inline bint rescale(double total, double log_factor, Trellis& work) noexcept nogil:
    work.log_total = work.log_total + log(total) + log_factor if total > 0 else -INFINITY
    return total > 0


cdef inline bint finish(Transitions model, Trellis& work) noexcept nogil:
    """Start the backward values with the step to the end. False if no path takes it."""
    cdef size_t start = work.columns[work.columns.size() - 2], n
    cdef double total = 0
    for n in range(start, work.nodes.size()):
        work.nodes[n].backward = model.odds[(work.nodes[n].state + 1) * (model.n_labels + 1) - 1]
        total += share_of(&work.nodes[n])
    for n in range(start, work.nodes.size() if total > 0 else 0):
        work.nodes[n].backward /= total
    return rescale(total, model.top, work)


cdef inline void backward(
    Lattice lattice, Transitions model, size_t token, size_t column, Trellis& work
) noexcept nogil:
    """Set the previous column's backward values, visiting nodes in `forward`'s order."""
    cdef size_t start = work.columns[column - 1], end = work.columns[column], c, n
    cdef size_t width = model.n_labels + 1
    cdef const double* odds = model.odds.data()
    cdef Node* nodes = work.nodes.data()
    cdef Node* target = nodes + end
    cdef double mass
    cdef Candidate candidate
    for c in range(lattice.tokens[token], lattice.tokens[token + 1]):
        candidate, n = lattice.candidates[c], start
        while n < end:
            mass = target.backward * target.emission
            while n < end and leads_to(model, nodes + n, candidate, target.state):
                nodes[n].backward += mass * step(odds, width, nodes + n, candidate)
                n += 1
            target += 1
