"""Sums of rows of weights, written so that any compiler vectorises them for its baseline."""

from libc.stdint cimport int8_t, int16_t

cdef extern from * nogil:
    """
    #include <cstddef>
    #include <cstdint>

    enum { LANES = 16 };

    template <typename T>
    static inline void add_row(int16_t* __restrict total, const T* __restrict row, size_t blocks) {
        for (size_t i = 0; i < blocks * LANES; i++) total[i] += row[i];
    }

    static inline void prefetch(const void* address) {
    #if defined(__GNUC__)
        __builtin_prefetch(address);
    #endif
    }
    """
    enum: LANES  # Rows are padded to a multiple of this.
    void add_weights "add_row"(int16_t* total, const int8_t* row, size_t blocks) noexcept
    void add_sums "add_row"(int16_t* total, const int16_t* row, size_t blocks) noexcept
    void prefetch(const void* address) noexcept
