"""The arithmetic on rows of weights. Every width is a multiple of LANES."""

from libc.stdint cimport int8_t, int16_t, int32_t

cdef extern from "spacy_indic_hmm/estimators/rows.h" nogil:
    enum: LANES

    void prefetch(const void* address) noexcept

    void sum_rows(
        int16_t* total, size_t width,
        const int16_t** sums, size_t n_sums, const int8_t** weights, size_t n_weights,
    ) noexcept

    # List the labels within a margin of the best. A ceiling of INT16_MIN rules a label out.
    size_t near_best(
        int16_t* total, const int16_t* ceilings, size_t width, int margin, int16_t* labels
    ) noexcept

    void sum_float_rows(
        float* total, size_t width, const float* table, const int32_t* rows, size_t n_rows
    ) noexcept

    float dot(const float* a, const float* b, size_t width) noexcept

    void add_scaled(float* total, const float* row, float factor, size_t width) noexcept
