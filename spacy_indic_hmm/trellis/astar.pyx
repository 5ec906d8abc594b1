# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""A* search: the best path through a sentence, or its n best paths.

The heuristic is that of Yadav, Kumar and Das: the best emission and the best transition for
every token still to come. The current emission is already in the path's score.
"""

import numpy as np

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint64_t
from libcpp.pair cimport pair
from libcpp.queue cimport priority_queue
from libcpp.unordered_map cimport unordered_map
from libcpp.vector cimport vector

from spacy_indic_hmm.trellis.lattice cimport Candidate, Lattice, Transitions, step_score
from spacy_indic_hmm.trellis.paths cimport Paths


cdef struct Node:
    double score
    size_t back
    size_t length
    int32_t state
    int32_t label


def astar(Lattice lattice not None, Transitions model not None):
    """Give the best path of each sentence in `lattice`, under the transition scores of `model`."""
    cdef Search search = Search(lattice, model, 1)
    cdef Paths paths = new_paths()
    cdef size_t s
    with nogil:
        for s in range(lattice.sentences.size() - 1):
            if not search.run(s, paths):
                paths.labels.resize(lattice.sentences[s + 1])
                paths.sentences.push_back(paths.labels.size())
                paths.totals.push_back(-INFINITY)
                paths.complete = False
    return paths


def nbest(Lattice lattice not None, Transitions model not None, size_t n):
    """Give up to `n` paths, best first, under the transition scores of `model`.

    `lattice` must hold exactly one sentence.
    """
    if lattice.sentences.size() != 2 or n == 0:
        raise ValueError("nbest takes one sentence, and an n of 1 or more")
    cdef Search search = Search(lattice, model, n)
    cdef Paths paths = new_paths()
    with nogil:
        search.run(0, paths)
    return paths


cdef Paths new_paths():
    cdef Paths paths = Paths()
    paths.sentences.push_back(0)
    paths.complete = True
    return paths


cdef class Search:
    """Finds the `wanted` best paths through a sentence of a lattice, best first."""

    cdef Lattice lattice
    cdef Transitions model
    cdef size_t wanted, first, length
    cdef double best_transition
    cdef vector[double] remaining
    cdef vector[Node] nodes
    cdef priority_queue[pair[double, size_t]] agenda
    # For each position and state, the negated scores of the `wanted` best paths that reach it.
    cdef unordered_map[uint64_t, priority_queue[double]] arrivals

    def __init__(self, Lattice lattice, Transitions model, size_t wanted):
        model.check(lattice)
        self.lattice, self.model, self.wanted = lattice, model, wanted
        self.best_transition = np.max(model.scores)

    cdef Py_ssize_t run(self, size_t sentence, Paths paths) except -1 nogil:
        """Append the sentence's best paths, and say how many there were."""
        cdef size_t found = 0, n
        self.begin(sentence)
        while found < self.wanted and not self.agenda.empty():
            n = self.agenda.top().second
            self.agenda.pop()
            if self.nodes[n].length == self.length:
                self.trace(n, paths)
                found += 1
            elif self.nodes[n].score >= -self.arrivals[place(self.nodes[n])].top():
                self.expand(n)
        return found

    cdef int begin(self, size_t sentence) except -1 nogil:
        cdef size_t i, c
        cdef double best
        self.first = self.lattice.sentences[sentence]
        self.length = self.lattice.sentences[sentence + 1] - self.first
        # `remaining[i]` is the heuristic after i tokens. A whole path's score already includes the
        # transition to the sentence's end, while every shorter path has that still to come.
        self.remaining.assign(self.length + 1, 0)
        for i in range(self.length, 0, -1):
            best = -INFINITY
            for c in range(
                self.lattice.tokens[self.first + i - 1], self.lattice.tokens[self.first + i]
            ):
                best = max(best, self.lattice.candidates[c].score)
            best += self.best_transition * (2 if i == self.length else 1)
            self.remaining[i - 1] = self.remaining[i] + best
        self.nodes.clear()
        self.arrivals.clear()
        self.agenda = priority_queue[pair[double, size_t]]()
        return self.offer(Node(0, 0, 0, self.model.start, self.model.n_labels))

    cdef int expand(self, size_t n) except -1 nogil:
        cdef Node node = self.nodes[n], step = Node(0, n, node.length + 1, 0, 0)
        cdef size_t token = self.first + node.length, c
        cdef Candidate candidate
        for c in range(self.lattice.tokens[token], self.lattice.tokens[token + 1]):
            candidate = self.lattice.candidates[c]
            step.label = candidate.label
            step.state = self.model.successors[node.label, step.label]
            step.score = node.score + step_score(
                &self.model.scores[node.state, 0], node.label, candidate
            )
            if step.length == self.length:
                step.score += self.model.scores[step.state, self.model.n_labels]
            if step.score > -INFINITY:
                self.offer(step)
        return 0

    cdef int offer(self, Node node) except -1 nogil:
        cdef priority_queue[double]* rivals = &self.arrivals[place(node)]
        if rivals.size() == self.wanted:
            if node.score <= -rivals.top():
                return 0
            rivals.pop()
        rivals.push(-node.score)
        self.agenda.push(
            pair[double, size_t](node.score + self.remaining[node.length], self.nodes.size())
        )
        self.nodes.push_back(node)
        return 0

    cdef int trace(self, size_t n, Paths paths) except -1 nogil:
        cdef size_t start = paths.labels.size()
        cdef const int32_t* outputs = &self.model.outputs[0]
        paths.totals.push_back(self.nodes[n].score)
        paths.labels.resize(start + self.length)
        paths.sentences.push_back(paths.labels.size())
        while self.nodes[n].length:
            paths.labels[start + self.nodes[n].length - 1] = outputs[self.nodes[n].label]
            n = self.nodes[n].back
        return 0


cdef inline uint64_t place(Node node) noexcept nogil:
    return <uint64_t>node.length << 32 | <uint64_t>node.state
