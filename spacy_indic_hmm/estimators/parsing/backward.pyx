# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""The loops of training that NumPy has no fast form for."""

import numpy as np

from libc.math cimport sqrtf
from libc.stddef cimport ptrdiff_t
from libc.stdint cimport int32_t, int64_t

from spacy_indic_hmm.estimators.hashing.simd cimport LANES, add_scaled


def gather(const float[:, ::1] table not None, const int32_t[:, ::1] rows not None):
    """Sum the rows of `table` that each line of `rows` lists. -1 lists none."""
    sums = np.zeros((rows.shape[0], table.shape[1]), np.float32)
    cdef float[:, ::1] view = sums
    cdef Py_ssize_t line, i
    check(table.shape[0], table.shape[1], rows)
    for line in range(rows.shape[0]):
        for i in range(rows.shape[1]):
            if rows[line, i] >= 0:
                add_scaled(&view[line, 0], &table[rows[line, i], 0], 1, table.shape[1])
    return sums


def scatter(
    float[:, ::1] table not None,
    const int32_t[:, ::1] rows not None,
    const float[:, ::1] values not None,
):
    """Add each line of `values` to the rows of `table` that its line of `rows` lists."""
    cdef Py_ssize_t line, i
    check(table.shape[0], table.shape[1], rows)
    if (values.shape[0], values.shape[1]) != (rows.shape[0], table.shape[1]):
        raise ValueError("the values do not fit the rows")
    for line in range(rows.shape[0]):
        for i in range(rows.shape[1]):
            if rows[line, i] >= 0:
                add_scaled(&table[rows[line, i], 0], &values[line, 0], 1, table.shape[1])


cdef int check(Py_ssize_t height, Py_ssize_t width, const int32_t[:, ::1] rows) except -1:
    if width % LANES or np.max(rows, initial=-1) >= height:
        raise ValueError("the rows do not fit the table")
    return 0


def unscan(
    const float[:, :] block not None,
    const float[:, :] errors not None,
    const size_t[::1] starts not None,
):
    """From the gradient `errors` of a layer's memory, give those of its offers and raw gates.

    `block` has each word's memory, offers and gates. `starts` has each sentence's first word, and
    then the last one's end.
    """
    cdef size_t s, width = errors.shape[1], half = width // 2
    found = np.zeros((errors.shape[0], 2 * width), np.float32)
    cdef float[:, ::1] view = found
    cdef float[::1] carried = np.empty(half, np.float32)
    for s in range(<size_t>starts.shape[0] - 1):
        unscan_half(view, block, errors, &carried[0], starts[s + 1] - 1, starts[s], -1, 0)
        unscan_half(view, block, errors, &carried[0], starts[s], starts[s + 1] - 1, 1, half)
    return found


cdef void unscan_half(
    float[:, ::1] found, const float[:, :] block, const float[:, :] errors, float* carried,
    ptrdiff_t word, ptrdiff_t last, ptrdiff_t step, size_t at,
) noexcept:
    cdef size_t i, width = errors.shape[1]
    cdef const float* own
    cdef const float* error
    cdef float* out
    cdef float gate, slope
    for i in range(width // 2):
        carried[i] = 0
    while word != last:
        error, word = &errors[word, at], word + step
        own, out = &block[word, at], &found[word, at]
        for i in range(width // 2):
            carried[i] += error[i]
            gate = own[2 * width + i]
            slope = 4 * gate * (1 - gate)
            out[i] = carried[i] * (1 - gate)
            out[width + i] = carried[i] * (own[i] - own[width + i]) * slope * sqrtf(slope) / 2
            carried[i] *= gate


def adam(
    float[:, ::1] weights not None,
    float[:, ::1] gradients not None,
    float[:, :, ::1] moments not None,
    const int64_t[::1] rows not None,
    float rate,
    float decay,
):
    """Take a step of AdamW on some `rows` of `weights`, and clear their `gradients`."""
    cdef float old_mean = 0.9, old_square = 0.99, tiny = 1e-12
    cdef Py_ssize_t k, i
    cdef float* weight
    cdef float* gradient
    cdef float* mean
    cdef float* square
    for k in range(rows.shape[0]):
        weight, gradient = &weights[rows[k], 0], &gradients[rows[k], 0]
        mean, square = &moments[rows[k], 0, 0], &moments[rows[k], 1, 0]
        for i in range(weights.shape[1]):
            gradient[i] += tiny  # Keeps the moments from decaying into slow, denormal numbers.
            mean[i] = gradient[i] + old_mean * (mean[i] - gradient[i])
            square[i] = old_square * square[i] + (1 - old_square) * gradient[i] * gradient[i]
            weight[i] -= rate * (mean[i] / sqrtf(square[i] + tiny) + decay * weight[i])
            gradient[i] = 0
