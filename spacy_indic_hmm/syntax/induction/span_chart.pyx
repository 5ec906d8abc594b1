# distutils: language = c++
# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Inside-outside and Viterbi over unlabelled binary trees, for a batch of equally long sentences.

A tree's log weight is the sum of `spans[sentence, start, end]` over its nodes.
"""

import numpy as np

from libc.math cimport INFINITY, exp, log


cdef void fill(const double[:, ::1] spans, double[:, ::1] inside, bint best) noexcept nogil:
    cdef Py_ssize_t n = spans.shape[0] - 1, width, i, j, k
    cdef double top, total
    for i in range(n):
        inside[i, i + 1] = spans[i, i + 1]
    for width in range(2, n + 1):
        for i in range(n - width + 1):
            j = i + width
            top = -INFINITY
            for k in range(i + 1, j):
                top = max(top, inside[i, k] + inside[k, j])
            if not best:
                total = 0
                for k in range(i + 1, j):
                    total += exp(inside[i, k] + inside[k, j] - top)
                top += log(total)
            inside[i, j] = top + spans[i, j]


cdef void share_out(
    const double[:, ::1] spans, const double[:, ::1] inside, double[:, ::1] chance
) noexcept nogil:
    """The outside pass: each span hands its probability down to the halves it may split into."""
    cdef Py_ssize_t n = spans.shape[0] - 1, width, i, j, k
    cdef double share
    chance[0, n] = 1
    for width in range(n, 1, -1):
        for i in range(n - width + 1):
            j = i + width
            for k in range(i + 1, j):
                share = chance[i, j] * exp(inside[i, k] + inside[k, j] + spans[i, j] - inside[i, j])
                chance[i, k] += share
                chance[k, j] += share


cdef void trace(
    const double[:, ::1] inside, Py_ssize_t i, Py_ssize_t j, unsigned char[:, ::1] chosen
) noexcept nogil:
    cdef Py_ssize_t k, split = i + 1
    chosen[i, j] = 1
    if j - i == 1:
        return
    for k in range(i + 2, j):
        if inside[i, k] + inside[k, j] > inside[i, split] + inside[split, j]:
            split = k
    trace(inside, i, split, chosen)
    trace(inside, split, j, chosen)


cdef tuple checked_shape(const double[:, :, ::1] spans):
    if spans.shape[1] != spans.shape[2] or spans.shape[1] < 2:
        raise ValueError("spans must have the shape (sentences, words + 1, words + 1)")
    return spans.shape[0], spans.shape[1], spans.shape[2]


def expect(const double[:, :, ::1] spans):
    """Give each sentence's log total weight, and each span's probability of being a node.

    `spans[sentence, start, end]` is a span's log weight. The probabilities have the same shape.
    """
    shape = checked_shape(spans)
    totals, chances = np.empty(shape[0]), np.zeros(shape)
    cdef double[::1] total = totals
    cdef double[:, :, ::1] chance = chances
    cdef double[:, ::1] inside = np.empty(shape[1:])
    cdef Py_ssize_t s
    with nogil:
        for s in range(spans.shape[0]):
            fill(spans[s], inside, False)
            share_out(spans[s], inside, chance[s])
            total[s] = inside[0, spans.shape[1] - 1]
    return totals, chances


def best(const double[:, :, ::1] spans):
    """Give a Boolean array that marks the nodes of each sentence's highest-weighted tree.

    `spans[sentence, start, end]` is a span's log weight. The result has the same shape.
    """
    shape = checked_shape(spans)
    nodes = np.zeros(shape, np.uint8)
    cdef unsigned char[:, :, ::1] chosen = nodes
    cdef double[:, ::1] inside = np.empty(shape[1:])
    cdef Py_ssize_t s
    with nogil:
        for s in range(spans.shape[0]):
            fill(spans[s], inside, True)
            trace(inside, 0, spans.shape[1] - 1, chosen[s])
    return nodes.view(bool)
