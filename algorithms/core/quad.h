/// Four doubles at every vector width, for kernels that work on one pair of boxes: a lane for each
/// of three axes, and one to spare.
#ifndef ALGORITHMS_CORE_QUAD_H
#define ALGORITHMS_CORE_QUAD_H

#include "algorithms/core/lanes.h"

typedef double hm_quad __attribute__((vector_size(32)));
typedef int64_t hm_quad_mask __attribute__((vector_size(32)));

/// Four points, a coordinate to a vector.
typedef struct {
    hm_quad x, y, z;
} hm_quad3;

HM_INLINE hm_quad quad_of(double a, double b, double c, double d) {
#if HM_LANES >= 4
    return (hm_quad){a, b, c, d};
#else
    // By halves: lane by lane it would pass through memory, and stall the load that follows.
    union {
        hm_lanes halves[2];
        hm_quad whole;
    } both = {{{a, b}, {c, d}}};
    return both.whole;
#endif
}

HM_INLINE hm_quad quad_splat(double value) {
    return quad_of(value, value, value, value);
}

HM_INLINE hm_quad3 quad_splat3(hm_vec3 v) {
    return (hm_quad3){quad_splat(v.x), quad_splat(v.y), quad_splat(v.z)};
}

HM_INLINE hm_quad3 quad_of_points(const hm_vec3 p[3], hm_vec3 spare) {
    return (hm_quad3){quad_of(p[0].x, p[1].x, p[2].x, spare.x),
                      quad_of(p[0].y, p[1].y, p[2].y, spare.y),
                      quad_of(p[0].z, p[1].z, p[2].z, spare.z)};
}

HM_INLINE hm_quad quad_abs(hm_quad q) {
    return (hm_quad)((hm_quad_mask)q & INT64_MAX);
}

/// Gives each of the three lanes the value of the next one round.
HM_INLINE hm_quad quad_next(hm_quad q) {
    return quad_of(q[1], q[2], q[0], q[3]);
}

HM_INLINE hm_quad quad_previous(hm_quad q) {
    return quad_of(q[2], q[0], q[1], q[3]);
}

HM_INLINE hm_quad3 quad_next3(hm_quad3 v) {
    return (hm_quad3){quad_next(v.x), quad_next(v.y), quad_next(v.z)};
}

/// a * b + c, rounded once or twice.
HM_INLINE hm_quad quad_multiply_add(hm_quad a, hm_quad b, hm_quad c) {
#ifdef __FMA__
    return __builtin_ia32_vfmaddpd256(a, b, c);
#else
    return a * b + c;
#endif
}

/// a d - b c
HM_INLINE hm_quad quad_determinant(hm_quad a, hm_quad b, hm_quad c, hm_quad d) {
    return quad_multiply_add(-b, c, a * d);
}

HM_INLINE hm_quad quad_dot(hm_quad3 a, hm_quad3 b) {
    return quad_multiply_add(a.z, b.z, quad_multiply_add(a.y, b.y, a.x * b.x));
}

HM_INLINE hm_quad3 quad_cross(hm_quad3 a, hm_quad3 b) {
    return (hm_quad3){quad_determinant(a.y, a.z, b.y, b.z), quad_determinant(a.z, a.x, b.z, b.x),
                      quad_determinant(a.x, a.y, b.x, b.y)};
}

HM_INLINE hm_quad quad_magnitude(hm_quad3 v) {
    return quad_abs(v.x) + quad_abs(v.y) + quad_abs(v.z);
}

/// Lane i of the three is the sum of all four lanes of q[i].
HM_INLINE hm_quad quad_sums(const hm_quad q[3]) {
    hm_quad first = __builtin_shufflevector(q[0], q[1], 0, 4, 2, 6) +
                    __builtin_shufflevector(q[0], q[1], 1, 5, 3, 7);
    hm_quad last = q[2] + __builtin_shufflevector(q[2], q[2], 1, 0, 3, 2);
    return __builtin_shufflevector(first, last, 0, 1, 6, 7) +
           __builtin_shufflevector(first, last, 2, 3, 4, 5);
}

/// A mask that is set, in its sign bits alone, where a < b.
HM_INLINE hm_quad_mask quad_below(hm_quad a, hm_quad b) {
    return (hm_quad_mask)(a - b);
}

/// A bit for each of the three lanes that is set.
HM_INLINE unsigned quad_bits(hm_quad_mask mask) {
#ifdef __AVX__
    return (unsigned)__builtin_ia32_movmskpd256((hm_quad)mask) & 7;
#else
    return (unsigned)((mask[0] < 0) | (mask[1] < 0) << 1 | (mask[2] < 0) << 2);
#endif
}

/// Whether any of the three lanes is set.
HM_INLINE bool quad_any(hm_quad_mask mask) {
#ifdef __AVX__
    return __builtin_ia32_movmskpd256((hm_quad)mask) & 7;
#else
    return (mask[0] | mask[1] | mask[2]) < 0;
#endif
}

#endif
