// The arithmetic on rows of weights, as plain loops that any compiler vectorises.
// simd.pxd says what each function does.
#pragma once

#include <cstddef>
#include <cstdint>

#if defined(__GNUC__) && !defined(__clang__)
// GCC would otherwise unroll these loops before it tried to vectorise them.
#define EACH_LANE(i) _Pragma("GCC unroll 1") for (int i = 0; i < LANES; i++)
#define EACH_SLOT(i) _Pragma("GCC unroll 1") for (int i = 0; i < BUCKET; i++)
#define UNJAMMED __attribute__((unused, optimize("no-loop-unroll-and-jam")))
#else
#define EACH_LANE(i) for (int i = 0; i < LANES; i++)
#define EACH_SLOT(i) for (int i = 0; i < BUCKET; i++)
#define UNJAMMED inline
#endif

// Each kernel is compiled with and without AVX2, and the loader picks one for the processor.
// Neither uses fused multiply-add, so both give exactly the same results.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define KERNEL static UNJAMMED __attribute__((target_clones("avx2", "default")))
#else
#define KERNEL static UNJAMMED
#endif

enum { LANES = 16 };
enum { INDEX_BITS = 24, BUCKET = 8 };  // The layout of a KeyTable: see keys.pxd.

#if defined(__GNUC__)
#define prefetch(address) __builtin_prefetch(address)
#define lowest_bit(bits) __builtin_ctzll(bits)
#else
#define prefetch(address) ((void)(address))
static inline int lowest_bit(uint64_t bits) {
    int place = 0;
    while (!(bits >> place & 1)) place++;
    return place;
}
#endif

KERNEL void sum_rows(
    int16_t* __restrict total, size_t width,
    const int16_t** sums, size_t n_sums, const int8_t** weights, size_t n_weights
) {
    for (size_t at = 0; at < width; at += LANES) {
        int16_t block[LANES] = {};
        for (size_t r = 0; r < n_sums; r++) { EACH_LANE(i) block[i] += sums[r][at + i]; }
        for (size_t r = 0; r < n_weights; r++) { EACH_LANE(i) block[i] += weights[r][at + i]; }
        EACH_LANE(i) total[at + i] = block[i];
    }
}

KERNEL size_t near_best(
    int16_t* __restrict total, const int16_t* ceilings, const int16_t* rivals, size_t width,
    int margin, int16_t* labels
) {
    static const uint16_t BITS[LANES] = {
        1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    int16_t best = INT16_MIN;
    for (size_t i = 0; i < width / LANES * LANES; i++) {
        total[i] = total[i] < ceilings[i] ? total[i] : ceilings[i];
        const int16_t rival = total[i] < rivals[i] ? total[i] : rivals[i];
        best = rival > best ? rival : best;
    }
    const int16_t least = best - margin > INT16_MIN ? best - margin : INT16_MIN + 1;
    size_t n = 0;
    // Set a bit for each label, since a branch for each would be mispredicted at every token.
    for (size_t first = 0; first < width; first += 64) {
        uint64_t close = 0;
        for (size_t at = first; at < width && at < first + 64; at += LANES) {
            uint16_t bits = 0;
            EACH_LANE(i) bits |= BITS[i] & -(total[at + i] >= least);
            close |= (uint64_t)bits << (at - first);
        }
        for (; close; close &= close - 1) labels[n++] = (int16_t)(first + lowest_bit(close));
    }
    return n;
}

KERNEL void rows_of_keys(
    const uint64_t* slots, uint64_t mask, const int8_t* table, size_t n_rows, size_t width,
    const int8_t* zeros, const uint64_t* keys, size_t n, const int8_t** rows
) {
    for (size_t k = 0; k < n; k++) {
        uint64_t position = keys[k], slot;
        const uint64_t* bucket;
        do {
            bucket = slots + (position++ & mask) * BUCKET;
            slot = 0;
            EACH_SLOT(i) slot |= bucket[i] & -(uint64_t)((bucket[i] ^ keys[k]) >> INDEX_BITS == 0);
        } while ((slot == 0) + (bucket[BUCKET - 1] != 0) == 2);
        const size_t row = (slot & ((1 << INDEX_BITS) - 1)) - 1;
        const int8_t* choices[2] = {zeros, table + (row < n_rows) * row * width};
        rows[k] = choices[row < n_rows];  // A branch here would be mispredicted half the time.
        prefetch(rows[k]);
        prefetch(rows[k] + width - 1);
    }
}

KERNEL float dot(const float* a, const float* b, size_t width) {
    float block[LANES] = {};
    for (size_t at = 0; at < width; at += LANES) { EACH_LANE(i) block[i] += a[at + i] * b[at + i]; }
    float quarter[4];
    for (int i = 0; i < 4; i++) quarter[i] = (block[i] + block[i + 8]) + (block[i + 4] + block[i + 12]);
    return (quarter[0] + quarter[2]) + (quarter[1] + quarter[3]);
}

KERNEL void add_scaled(float* __restrict total, const float* row, float factor, size_t width) {
    for (size_t at = 0; at < width; at += LANES) { EACH_LANE(i) total[at + i] += factor * row[at + i]; }
}
