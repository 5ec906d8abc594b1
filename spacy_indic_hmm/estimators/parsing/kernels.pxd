"""The arithmetic of the parser's network. Every width is a multiple of LANES."""

from libc.stddef cimport ptrdiff_t
from libc.stdint cimport int16_t

cdef extern from "spacy_indic_hmm/estimators/parsing/kernels.h" nogil:
    enum: TILE_ROWS, PANEL

    # Multiply rows that lie `stride` apart by a matrix whose last row is a bias. The matrix is cut
    # into panels of PANEL columns. `n_rows` is rounded up to a multiple of TILE_ROWS. With
    # `is_residual`, the product is rectified and added to the start of the input row.
    void affine(
        float* output, const float* rows, size_t stride, size_t n_rows,
        const float* panels, size_t n_in, size_t n_out, bint is_residual,
    ) noexcept

    # Give each row the memory of the rows before it: a moving average of their `offers`. A row's
    # gate says how much of the older memory stays. `gates` are squashed in place, into (0, 1).
    void scan(
        float* memory, const float* offers, float* gates,
        ptrdiff_t stride, size_t n_rows, size_t width,
    ) noexcept

    void embed(
        float* vector, const int16_t* word, float scale,
        const float* upos, const float* tag, size_t width,
    ) noexcept

    void rectified_sum(float* total, const float* const* rows, size_t n_rows, size_t width) noexcept

    # Multiply one vector by a matrix that is cut into panels of LANES columns.
    void project(
        float* scores, const float* vector, const float* panels, size_t n_in, size_t n_out
    ) noexcept
