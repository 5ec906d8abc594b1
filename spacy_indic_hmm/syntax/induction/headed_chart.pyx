# distutils: language = c++
# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""Inside-outside and Viterbi over binary trees with heads, for a batch of equally long sentences.

A head takes its dependents from the inside outwards, all on one side and then all on the other.
A tree's weight is the product of these factors (the first index, the sentence, is not shown):

    arcs[head, dependent]                   heads count from 1; row 0 is the root
    valence[word, side, taken, decision]    at each choice to stop or go on; `taken` is whether
                                            the word already has a dependent on that side
    order[word, side]                       for the side that the word fills first
    exp(spans[start, end])                  for each node

Span weights rule out Eisner's half-spans, but summing over a dependent's head word before it is
attached (Eisner and Satta's hook) keeps the time to n^4. Each span's cells share a log scale, so
nothing underflows.
"""

import numpy as np

cimport cython
from libc.math cimport INFINITY, exp, log

cdef enum:
    LEFT = 0
    RIGHT = 1
    STOP = 0
    GO = 1


cdef inline double join(double a, double b, bint best) noexcept nogil:
    return max(a, b) if best else a + b


cdef inline bint may_take(
    int first, int side, Py_ssize_t i, Py_ssize_t j, Py_ssize_t h
) noexcept nogil:
    """A head takes no more dependents on its first side once it has one on the other side."""
    return first != side or h == (i if side == RIGHT else j - 1)


@cython.final
cdef class HeadedChart:
    """Inside and outside scores of every span and head, for one sentence at a time.

    `arcs`, `valence`, `order` and `spans` are the weights that the module's docstring describes.
    """

    cdef Py_ssize_t n, s
    cdef const double[:, :, ::1] arcs, order, spans
    cdef const double[:, :, :, :, ::1] valence
    # growing[i, j, h, first]: h heads i..j, fills side `first` first, and may take more dependents.
    # done[i, j, h]: for h within i..j, h heads the span and has stopped on both sides;
    # for h outside, i..j is a dependent of h (the hook).
    cdef double[:, :, :, ::1] growing, growing_outside
    cdef double[:, :, ::1] done, done_outside
    cdef double[:, ::1] scale
    cdef double[:, :, ::1] arc_counts, order_counts, span_counts
    cdef double[:, :, :, :, ::1] valence_counts
    cdef long long[:, ::1] heads
    cdef unsigned char[:, :, ::1] nodes

    def __init__(self, arcs, valence, order, spans):
        size, _, n = arcs.shape
        wanted = (size, n + 1, n), (size, n, 2, 2, 2), (size, n, 2), (size, n + 1, n + 1)
        if n < 1 or (arcs.shape, valence.shape, order.shape, spans.shape) != wanted:
            raise ValueError(f"the weights must have the shapes {wanted}")
        self.n, self.arcs, self.valence, self.order, self.spans = n, arcs, valence, order, spans
        self.growing, self.growing_outside = np.zeros((2, n, n + 1, n, 2))
        self.done, self.done_outside = np.zeros((2, n, n + 1, n))
        self.scale = np.empty((n, n + 1))

    cdef inline double stops(self, Py_ssize_t i, Py_ssize_t j, Py_ssize_t h) noexcept nogil:
        return (
            self.valence[self.s, h, LEFT, <int>(i < h), STOP]
            * self.valence[self.s, h, RIGHT, <int>(h < j - 1), STOP]
        )

    cdef double fill(self, bint best) noexcept nogil:
        """The inside pass. Gives the whole sentence's weight, at its span's scale."""
        cdef Py_ssize_t width, i, h, n = self.n
        cdef double total = 0
        for i in range(n):
            self.growing[i, i + 1, i, LEFT] = self.order[self.s, i, LEFT]
            self.growing[i, i + 1, i, RIGHT] = self.order[self.s, i, RIGHT]
            self.scale[i, i + 1] = self.spans[self.s, i, i + 1]
            self.finish(i, i + 1, best)
        for width in range(2, n + 1):
            for i in range(n - width + 1):
                self.grow(i, i + width, best)
                self.finish(i, i + width, best)
        for h in range(n):
            total = join(total, self.done[0, n, h] * self.arcs[self.s, 0, h], best)
        return total

    cdef inline double step(
        self, Py_ssize_t i, Py_ssize_t k, Py_ssize_t j, Py_ssize_t h
    ) noexcept nogil:
        """The weight of h taking as its dependent the other half of i..j, which is split at k."""
        if h < k:
            return self.done[k, j, h] * self.valence[self.s, h, RIGHT, <int>(h + 1 < k), GO]
        return self.done[i, k, h] * self.valence[self.s, h, LEFT, <int>(k < h), GO]

    cdef inline double own_half(
        self, Py_ssize_t i, Py_ssize_t k, Py_ssize_t j, Py_ssize_t h, int first
    ) noexcept nogil:
        if h < k:
            return self.growing[i, k, h, first] if may_take(first, RIGHT, i, j, h) else 0
        return self.growing[k, j, h, first] if may_take(first, LEFT, i, j, h) else 0

    cdef inline double rescaling(self, Py_ssize_t i, Py_ssize_t k, Py_ssize_t j) noexcept nogil:
        return exp(
            self.scale[i, k] + self.scale[k, j] + self.spans[self.s, i, j] - self.scale[i, j]
        )

    cdef void grow(self, Py_ssize_t i, Py_ssize_t j, bint best) noexcept nogil:
        cdef Py_ssize_t k, h
        cdef int first
        cdef double factor, weight, top = -INFINITY, largest = 0
        cdef double* cells = &self.growing[i, j, 0, 0]
        for k in range(i + 1, j):
            top = max(top, self.scale[i, k] + self.scale[k, j])
        self.scale[i, j] = top + self.spans[self.s, i, j]
        for h in range(2 * i, 2 * j):
            cells[h] = 0
        for k in range(i + 1, j):
            factor = self.rescaling(i, k, j)
            for h in range(i, j):
                weight = factor * self.step(i, k, j, h)
                for first in range(2):
                    cells[2 * h + first] = join(
                        cells[2 * h + first], weight * self.own_half(i, k, j, h, first), best
                    )
        for h in range(2 * i, 2 * j):
            largest = max(largest, cells[h])
        for h in range(2 * i, 2 * j):
            cells[h] /= largest
        self.scale[i, j] += log(largest)

    cdef void finish(self, Py_ssize_t i, Py_ssize_t j, bint best) noexcept nogil:
        cdef Py_ssize_t h, d
        cdef double total
        for h in range(i, j):
            total = join(self.growing[i, j, h, LEFT], self.growing[i, j, h, RIGHT], best)
            self.done[i, j, h] = total * self.stops(i, j, h)
        for h in range(self.n):
            if h < i or h >= j:
                total = 0
                for d in range(i, j):
                    total = join(total, self.done[i, j, d] * self.arcs[self.s, h + 1, d], best)
                self.done[i, j, h] = total

    cdef void count(self, double total) noexcept nogil:
        """The outside pass: `fill` in reverse, leaving the outside cells at zero again."""
        cdef Py_ssize_t width, i, j, h, n = self.n
        cdef int first
        for h in range(n):
            self.done_outside[0, n, h] = self.arcs[self.s, 0, h] / total
            self.arc_counts[self.s, 0, h] = self.done[0, n, h] * self.done_outside[0, n, h]
        for width in range(n, 0, -1):
            for i in range(n - width + 1):
                j = i + width
                self.count_finish(i, j)
                self.count_grow(i, j)
                for h in range(i, j):
                    for first in range(2):
                        if width == 1:
                            self.order_counts[self.s, h, first] = (
                                self.growing[i, j, h, first] * self.growing_outside[i, j, h, first]
                            )
                        self.growing_outside[i, j, h, first] = 0
                for h in range(n):
                    self.done_outside[i, j, h] = 0

    cdef void count_finish(self, Py_ssize_t i, Py_ssize_t j) noexcept nogil:
        cdef Py_ssize_t h, d
        cdef int first
        cdef double outside, chance
        for h in range(self.n):
            if h < i or h >= j:
                for d in range(i, j):
                    outside = self.done_outside[i, j, h] * self.arcs[self.s, h + 1, d]
                    self.done_outside[i, j, d] += outside
                    self.arc_counts[self.s, h + 1, d] += outside * self.done[i, j, d]
        for h in range(i, j):
            chance = self.done_outside[i, j, h] * self.done[i, j, h]
            self.valence_counts[self.s, h, LEFT, <int>(i < h), STOP] += chance
            self.valence_counts[self.s, h, RIGHT, <int>(h < j - 1), STOP] += chance
            outside = self.done_outside[i, j, h] * self.stops(i, j, h)
            for first in range(2):
                self.growing_outside[i, j, h, first] += outside
                self.span_counts[self.s, i, j] += (
                    self.growing_outside[i, j, h, first] * self.growing[i, j, h, first]
                )

    cdef void count_grow(self, Py_ssize_t i, Py_ssize_t j) noexcept nogil:
        cdef Py_ssize_t k, h, start, end, other_start, other_end
        cdef int first, side, taken
        cdef double factor, weight, outside, through
        for k in range(i + 1, j):
            factor = self.rescaling(i, k, j)
            for h in range(i, j):
                if h < k:
                    side, taken, start, end, other_start, other_end = RIGHT, h + 1 < k, i, k, k, j
                else:
                    side, taken, start, end, other_start, other_end = LEFT, k < h, k, j, i, k
                weight, through = self.step(i, k, j, h), 0
                for first in range(2):
                    if may_take(first, side, i, j, h):
                        outside = factor * self.growing_outside[i, j, h, first]
                        self.growing_outside[start, end, h, first] += outside * weight
                        through += outside * self.growing[start, end, h, first]
                self.valence_counts[self.s, h, side, taken, GO] += through * weight
                self.done_outside[other_start, other_end, h] += (
                    through * self.valence[self.s, h, side, taken, GO]
                )

    cdef void trace_dependent(self, Py_ssize_t i, Py_ssize_t j, Py_ssize_t head) noexcept nogil:
        """Trace the best analysis of i..j as a dependent of `head`, which counts from 1."""
        cdef Py_ssize_t d, h = i
        cdef double weight, top = -1
        for d in range(i, j):
            weight = self.done[i, j, d] * self.arcs[self.s, head, d]
            if weight > top:
                top, h = weight, d
        self.heads[self.s, h] = head
        self.trace(i, j, h, self.growing[i, j, h, RIGHT] > self.growing[i, j, h, LEFT])

    cdef void trace(self, Py_ssize_t i, Py_ssize_t j, Py_ssize_t h, int first) noexcept nogil:
        cdef Py_ssize_t k, split = i + 1
        cdef double weight, top = -1
        self.nodes[self.s, i, j] = 1
        if j - i == 1:
            return
        for k in range(i + 1, j):
            weight = self.rescaling(i, k, j) * self.step(i, k, j, h)
            weight *= self.own_half(i, k, j, h, first)
            if weight > top:
                top, split = weight, k
        if h < split:
            self.trace(i, split, h, first)
            self.trace_dependent(split, j, h + 1)
        else:
            self.trace(split, j, h, first)
            self.trace_dependent(i, split, h + 1)


def expect(arcs, valence, order, spans):
    """Give each sentence's log total weight, then four arrays of expected counts.

    `arcs`, `valence`, `order` and `spans` are the weights that the module's docstring describes.
    The counts have the same order and shapes as these four arguments.
    """
    cdef HeadedChart chart = HeadedChart(arcs, valence, order, spans)
    counts = [np.zeros(weights.shape) for weights in (arcs, valence, order, spans)]
    chart.arc_counts, chart.valence_counts, chart.order_counts, chart.span_counts = counts
    totals = np.empty(len(arcs))
    cdef double[::1] log_total = totals
    cdef double total
    cdef Py_ssize_t s
    with nogil:
        for s in range(log_total.shape[0]):
            chart.s = s
            total = chart.fill(False)
            log_total[s] = log(total) + chart.scale[0, chart.n]
            chart.count(total)
    return totals, *counts


def best(arcs, valence, order, spans):
    """Give the heads and the nodes of each sentence's highest-weighted tree.

    `arcs`, `valence`, `order` and `spans` are the weights that the module's docstring describes.
    Heads count from 1. The nodes are a Boolean array, indexed [sentence, start, end].
    """
    cdef HeadedChart chart = HeadedChart(arcs, valence, order, spans)
    heads, nodes = np.zeros((len(arcs), chart.n), np.longlong), np.zeros(spans.shape, np.uint8)
    chart.heads, chart.nodes = heads, nodes
    cdef Py_ssize_t s
    with nogil:
        for s in range(chart.heads.shape[0]):
            chart.s = s
            chart.fill(True)
            chart.trace_dependent(0, chart.n, 0)
    return heads, nodes.view(bool)
