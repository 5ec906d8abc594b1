"""The arithmetic on rows of weights. Every width is a multiple of LANES."""

from libc.stdint cimport int8_t, int16_t, uint64_t

cdef extern from "spacy_indic_hmm/estimators/hashing/simd.h" nogil:
    enum: LANES, INDEX_BITS, BUCKET

    void prefetch(const void* address) noexcept

    void sum_rows(
        int16_t* total, size_t width,
        const int16_t** sums, size_t n_sums, const int8_t** weights, size_t n_weights,
    ) noexcept

    # List the labels that come within a margin of the best, and give their count. INT16_MIN in
    # `ceilings` rules a label out, and in `rivals` keeps it from counting as the best. All other
    # entries of both arrays are INT16_MAX.
    size_t near_best(
        int16_t* total, const int16_t* ceilings, const int16_t* rivals, size_t width,
        int margin, int16_t* labels,
    ) noexcept

    float dot(const float* a, const float* b, size_t width) noexcept

    void add_scaled(float* total, const float* row, float factor, size_t width) noexcept

    # Look `keys` up in a KeyTable's `slots`, and give their rows of `table`, or else `zeros`.
    void rows_of_keys(
        const uint64_t* slots, uint64_t mask, const int8_t* table, size_t n_rows, size_t width,
        const int8_t* zeros, const uint64_t* keys, size_t n, const int8_t** rows,
    ) noexcept
