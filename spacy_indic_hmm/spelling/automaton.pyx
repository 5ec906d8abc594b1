# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""An n-gram model laid out for decoding: a state for each context, and an arc for each n-gram."""

import numpy as np

from libc.stdint cimport int64_t


cdef class Automaton:
    """The states of `ngrams`, of which state 0 is the empty context.

    `labels` has a number for each symbol. A state's arcs are sorted by label, and then best first.
    """

    def __init__(self, ngrams, labels):
        parents, suffixes, symbols, scores, backoffs = ngrams
        sizes = np.bincount(parents[1:], minlength=len(parents))
        if sizes[0] != len(labels) or len(labels) >= 1 << 16:
            raise ValueError("the n-grams do not fit their symbols")
        is_state, targets = sizes > 0, np.arange(len(parents))
        while not is_state[targets].all():  # An n-gram that nothing follows leads to its suffix.
            targets = np.where(is_state[targets], targets, suffixes[targets])
        targets, own = (np.cumsum(is_state) - 1)[targets], labels[symbols]
        costs = np.clip(-100 * scores, 0, 65_000).astype(np.int64)
        order = 1 + np.argsort((parents << 32 | own << 16 | costs)[1:], kind="stable")
        cdef const int64_t[:] arc_labels = own[order], arc_symbols = symbols[order]
        cdef const int64_t[:] arc_targets = targets[order], shorter = targets[suffixes][is_state]
        cdef const int64_t[:] firsts = (np.cumsum(sizes) - sizes)[is_state]
        cdef const double[:] arc_scores = scores[order], weights = backoffs[is_state]
        cdef Py_ssize_t i
        self.arcs.reserve(arc_labels.shape[0])
        for i in range(arc_labels.shape[0]):
            self.arcs.push_back(Arc(arc_labels[i], arc_symbols[i], arc_scores[i], arc_targets[i]))
        for i in range(firsts.shape[0]):
            self.states.push_back(State(firsts[i], shorter[i], weights[i]))
        self.states.push_back(State(self.arcs.size(), 0, 0))
        self.start = targets[1 + EDGE]
