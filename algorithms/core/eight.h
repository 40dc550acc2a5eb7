/// Eight floats at every vector width, for kernels that cull by a node's children or a leaf's
/// triangles. + - and * come from the compiler.
#ifndef ALGORITHMS_CORE_EIGHT_H
#define ALGORITHMS_CORE_EIGHT_H

#include "algorithms/core/lanes.h"

typedef float hm_eight __attribute__((vector_size(32)));

/// Eight points, a coordinate to a vector.
typedef struct {
    hm_eight x, y, z;
} hm_eight3;

#if !defined __AVX__ && defined __SSE2__
/// Without AVX the compiler would take anything but arithmetic one float at a time.
typedef union {
    hm_eight whole;
    __m128 halves[2];
} hm_eight_halves;

#define EIGHT_BY_HALVES(function, a, b)                                                            \
    (hm_eight_halves) {                                                                            \
        .halves = {                                                                                \
            function((hm_eight_halves){a}.halves[0], (hm_eight_halves){b}.halves[0]),              \
            function((hm_eight_halves){a}.halves[1], (hm_eight_halves){b}.halves[1])               \
        }                                                                                          \
    }
#endif

HM_INLINE hm_eight eight_splat(float value) {
#ifdef EIGHT_BY_HALVES
    return (hm_eight_halves){.halves = {_mm_set1_ps(value), _mm_set1_ps(value)}}.whole;
#else
    return value - (hm_eight){0};
#endif
}

HM_INLINE hm_eight3 eight_splat3(hm_vec3 v) {
    return (hm_eight3){eight_splat((float)v.x), eight_splat((float)v.y), eight_splat((float)v.z)};
}

HM_INLINE hm_eight eight_load(const float from[8]) {
    hm_eight lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

HM_INLINE hm_eight3 eight_load3(const float from[3][8]) {
    return (hm_eight3){eight_load(from[0]), eight_load(from[1]), eight_load(from[2])};
}

/// One of eight stored points, in every lane.
HM_INLINE hm_eight3 eight_pick3(const float from[3][8], unsigned lane) {
    return (hm_eight3){eight_splat(from[0][lane]), eight_splat(from[1][lane]),
                       eight_splat(from[2][lane])};
}

/// Gives `b` where either is NaN, as does eight_min().
HM_INLINE hm_eight eight_max(hm_eight a, hm_eight b) {
#ifdef __AVX__
    return _mm256_max_ps(a, b);
#elif defined EIGHT_BY_HALVES
    return EIGHT_BY_HALVES(_mm_max_ps, a, b).whole;
#else
    for (int i = 0; i < 8; i++)
        b[i] = a[i] > b[i] ? a[i] : b[i];
    return b;
#endif
}

HM_INLINE hm_eight eight_min(hm_eight a, hm_eight b) {
#ifdef __AVX__
    return _mm256_min_ps(a, b);
#elif defined EIGHT_BY_HALVES
    return EIGHT_BY_HALVES(_mm_min_ps, a, b).whole;
#else
    return -eight_max(-a, -b);
#endif
}

HM_INLINE float eight_least(hm_eight a) {
    a = eight_min(a, __builtin_shufflevector(a, a, 4, 5, 6, 7, 0, 1, 2, 3));
    a = eight_min(a, __builtin_shufflevector(a, a, 2, 3, 0, 1, 6, 7, 4, 5));
    return a[0] < a[1] ? a[0] : a[1];
}

HM_INLINE float eight_sum(hm_eight a) {
    a += __builtin_shufflevector(a, a, 4, 5, 6, 7, 0, 1, 2, 3);
    a += __builtin_shufflevector(a, a, 2, 3, 0, 1, 6, 7, 4, 5);
    return a[0] + a[1];
}

HM_INLINE hm_eight eight_sqrt(hm_eight a) {
#ifdef __AVX__
    return _mm256_sqrt_ps(a);
#else
    for (int i = 0; i < 8; i++)
        a[i] = sqrtf(a[i]);
    return a;
#endif
}

/// A bit for each lane in which a > b.
HM_INLINE unsigned eight_above(hm_eight a, hm_eight b) {
#ifdef __AVX__
    return (unsigned)_mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_GT_OQ));
#elif defined EIGHT_BY_HALVES
    hm_eight_halves above = EIGHT_BY_HALVES(_mm_cmpgt_ps, a, b);
    return (unsigned)(_mm_movemask_ps(above.halves[0]) | _mm_movemask_ps(above.halves[1]) << 4);
#else
    unsigned bits = 0;
    for (int i = 0; i < 8; i++)
        bits |= (unsigned)(a[i] > b[i]) << i;
    return bits;
#endif
}

/// a * b + c, rounded once or twice.
HM_INLINE hm_eight eight_multiply_add(hm_eight a, hm_eight b, hm_eight c) {
#if defined __AVX__ && defined __FMA__
    return _mm256_fmadd_ps(a, b, c);
#else
    return a * b + c;
#endif
}

HM_INLINE hm_eight eight_abs(hm_eight a) {
    typedef int32_t bits __attribute__((vector_size(32)));
    return (hm_eight)((bits)a & INT32_MAX);
}

HM_INLINE hm_eight3 eight_abs3(hm_eight3 v) {
    return (hm_eight3){eight_abs(v.x), eight_abs(v.y), eight_abs(v.z)};
}

HM_INLINE hm_eight3 eight_add3(hm_eight3 a, hm_eight3 b) {
    return (hm_eight3){a.x + b.x, a.y + b.y, a.z + b.z};
}

HM_INLINE hm_eight3 eight_sub3(hm_eight3 a, hm_eight3 b) {
    return (hm_eight3){a.x - b.x, a.y - b.y, a.z - b.z};
}

HM_INLINE hm_eight3 eight_scale3(hm_eight3 v, hm_eight factor) {
    return (hm_eight3){v.x * factor, v.y * factor, v.z * factor};
}

HM_INLINE hm_eight3 eight_min3(hm_eight3 a, hm_eight3 b) {
    return (hm_eight3){eight_min(a.x, b.x), eight_min(a.y, b.y), eight_min(a.z, b.z)};
}

HM_INLINE hm_eight3 eight_max3(hm_eight3 a, hm_eight3 b) {
    return (hm_eight3){eight_max(a.x, b.x), eight_max(a.y, b.y), eight_max(a.z, b.z)};
}

HM_INLINE hm_eight eight_dot(hm_eight3 a, hm_eight3 b) {
    return eight_multiply_add(a.z, b.z, eight_multiply_add(a.y, b.y, a.x * b.x));
}

HM_INLINE hm_eight3 eight_cross(hm_eight3 a, hm_eight3 b) {
    return (hm_eight3){eight_multiply_add(a.y, b.z, -a.z * b.y),
                       eight_multiply_add(a.z, b.x, -a.x * b.z),
                       eight_multiply_add(a.x, b.y, -a.y * b.x)};
}

/// The matrix with these rows, times `v`.
HM_INLINE hm_eight3 eight_rotate(const hm_eight3 rows[3], hm_eight3 v) {
    return (hm_eight3){eight_dot(rows[0], v), eight_dot(rows[1], v), eight_dot(rows[2], v)};
}

#endif
