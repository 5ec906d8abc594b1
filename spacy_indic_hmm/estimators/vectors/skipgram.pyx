# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""word2vec's skip-gram with negative sampling (Mikolov and others, 2013), for a window of one.

With so narrow a window, a general library spends most of its time outside the arithmetic.
Here a word's two neighbours also share their noise words.
"""

import numpy as np

from libc.math cimport expf
from libc.stdint cimport int32_t
from libcpp.vector cimport vector

from spacy_indic_hmm.estimators.hashing.simd cimport LANES, add_scaled, dot, prefetch

cdef enum:
    NOISE = 4
    LOOK_AHEAD = 3

NOISE_WORDS = NOISE


def learn(
    const int32_t[::1] text not None, const int32_t[:, ::1] noise not None,
    float[:, ::1] words not None, float[:, ::1] contexts not None, float rate,
):
    """Update the vectors `words` and `contexts` in place, once for each token of `text`.

    `text` has word numbers, with -1 between sentences. `noise` has a row of NOISE_WORDS negative
    samples for each entry of `text`. `rate` is the learning rate.
    """
    cdef Py_ssize_t width = words.shape[1], n = text.shape[0], at, ahead, k, n_neighbours
    cdef float* others[2 + NOISE]
    cdef vector[float] change
    if width % LANES or np.shape(words) != np.shape(contexts) or np.shape(noise) != (n, NOISE):
        raise ValueError("the arrays do not fit each other")
    with nogil:
        for at in range(n):
            ahead = min(at + LOOK_AHEAD, n - 1)
            fetch(&words[max(text[ahead], 0), 0], width)
            fetch(&contexts[max(text[ahead], 0), 0], width)
            for k in range(NOISE):
                fetch(&contexts[noise[ahead, k], 0], width)
                others[k] = &contexts[noise[at, k], 0]
            n_neighbours = 0
            for k in range(at - 1, at + 2, 2):
                if 0 <= k < n and text[k] >= 0:
                    others[NOISE + n_neighbours] = &contexts[text[k], 0]
                    n_neighbours += 1
            if text[at] >= 0 and n_neighbours:
                change.assign(width, 0)
                update(&words[text[at], 0], others, n_neighbours, rate, change.data(), width)


cdef inline void fetch(const float* row, Py_ssize_t width) noexcept nogil:
    cdef Py_ssize_t line
    for line in range(width // LANES):
        prefetch(row + LANES * line)


cdef inline void update(
    float* word, float** others, int n_neighbours, float rate, float* change, size_t width
) noexcept nogil:
    """Move a word away from the noise words, which come first, and towards its neighbours."""
    cdef float steps[2 + NOISE]
    cdef float chance
    cdef int k
    for k in range(NOISE + n_neighbours):
        steps[k] = dot(word, others[k], width)
    for k in range(NOISE + n_neighbours):
        chance = <float>1 / (1 + expf(-steps[k]))
        steps[k] = rate * (-chance * n_neighbours if k < NOISE else 1 - chance)
    for k in range(NOISE + n_neighbours):
        add_scaled(change, others[k], steps[k], width)
        add_scaled(others[k], word, steps[k], width)
    add_scaled(word, change, 1, width)
