// The arithmetic of the parser's network, as plain loops that any compiler vectorises.
// kernels.pxd says what each function does.
#pragma once

#include <cmath>

#include "spacy_indic_hmm/estimators/hashing/simd.h"

// These kernels are bound by arithmetic, so they also get a version for AVX-512.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define WIDE_KERNEL static UNJAMMED __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define WIDE_KERNEL static UNJAMMED
#endif

// A tile of a matrix product: its sums just fit in the registers of AVX2.
enum { TILE_ROWS = 3, PANEL = 2 * LANES };

WIDE_KERNEL void affine(
    float* __restrict out, const float* in, size_t stride, size_t n_rows,
    const float* panels, size_t n_in, size_t n_out, bool is_residual
) {
    for (size_t at = 0; at < n_out; at += PANEL, panels += (n_in + 1) * PANEL) {
        for (size_t row = 0; row < n_rows; row += TILE_ROWS) {
            const float* x = in + row * stride;
            float sums[TILE_ROWS][PANEL];
            for (int r = 0; r < TILE_ROWS; r++) {
                for (int i = 0; i < PANEL; i++) sums[r][i] = panels[n_in * PANEL + i];
            }
            for (size_t k = 0; k < n_in; k++) {
                const float* weights = panels + k * PANEL;
                for (int r = 0; r < TILE_ROWS; r++) {
                    EACH_LANE(i) sums[r][i] += x[r * stride + k] * weights[i];
                    EACH_LANE(i) sums[r][LANES + i] += x[r * stride + k] * weights[LANES + i];
                }
            }
            for (int r = 0; r < TILE_ROWS; r++) {
                float* y = out + (row + r) * stride + at;
                const float* old = x + r * stride + at;
                if (is_residual) {
                    for (int i = 0; i < PANEL; i++) y[i] = old[i] + (sums[r][i] > 0 ? sums[r][i] : 0);
                } else {
                    for (int i = 0; i < PANEL; i++) y[i] = sums[r][i];
                }
            }
        }
    }
}

WIDE_KERNEL void scan(
    float* __restrict memory, const float* __restrict offers, float* __restrict gates,
    ptrdiff_t stride, size_t n_rows, size_t width
) {
    for (size_t at = 0; at < width; at += LANES) {
        float kept[LANES] = {};
        ptrdiff_t place = at;
        for (size_t row = 0; row < n_rows; row++, place += stride) {
            EACH_LANE(i) {
                const float raw = gates[place + i], offer = offers[place + i];
                const float gate = 0.5f + 0.5f * raw / std::sqrt(1 + raw * raw);
                memory[place + i] = kept[i];
                gates[place + i] = gate;
                kept[i] = offer + gate * (kept[i] - offer);
            }
        }
    }
}

WIDE_KERNEL void embed(
    float* __restrict vector, const int16_t* word, float scale,
    const float* upos, const float* tag, size_t width
) {
    for (size_t at = 0; at < width; at += LANES) {
        EACH_LANE(i) vector[at + i] = word[at + i] * scale + upos[at + i] + tag[at + i];
    }
}

WIDE_KERNEL void rectified_sum(
    float* __restrict total, const float* const* rows, size_t n_rows, size_t width
) {
    for (size_t at = 0; at < width; at += LANES) {
        float block[LANES] = {};
        for (size_t r = 0; r < n_rows; r++) { EACH_LANE(i) block[i] += rows[r][at + i]; }
        EACH_LANE(i) total[at + i] = block[i] > 0 ? block[i] : 0;
    }
}

WIDE_KERNEL void project(
    float* __restrict scores, const float* in, const float* weights, size_t n_in, size_t n_out
) {
    for (size_t at = 0; at < n_out; at += LANES, weights += n_in * LANES) {
        float sums[4][LANES] = {};  // Four sums, so that no addition waits for the one before.
        for (size_t k = 0; k < n_in; k += 4) {
            for (int r = 0; r < 4; r++) {
                EACH_LANE(i) sums[r][i] += in[k + r] * weights[(k + r) * LANES + i];
            }
        }
        EACH_LANE(i) scores[at + i] = (sums[0][i] + sums[1][i]) + (sums[2][i] + sums[3][i]);
    }
}
