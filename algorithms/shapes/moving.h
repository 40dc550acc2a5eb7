/// What all shapes need in order to move: how much a transform stretches, and what rounding costs.
#ifndef ALGORITHMS_SHAPES_MOVING_H
#define ALGORITHMS_SHAPES_MOVING_H

#include <hullmark/shapes.h>
#include <hullmark/vector.h>

/// The share of its size by which a shape is grown against rounding. It also covers axes that are
/// orthonormal only to some tens of ulps.
#define HM_SLACK 0x1p-43

/// The sum of the coordinates' magnitudes: at least the length, and cheaper.
static inline double hm_magnitude(hm_vec3 v) {
    return fabs(v.x) + fabs(v.y) + fabs(v.z);
}

static inline bool hm_affine_finite(const hm_affine *transform) {
    return hm_finite(transform->rows[0]) && hm_finite(transform->rows[1]) &&
           hm_finite(transform->rows[2]) && hm_finite(transform->translation);
}

typedef struct {
    double most; ///< No length grows by more than this.
    bool even;   ///< Every length grows by that, to rounding, so angles are kept.
} hm_stretch;

/// Gershgorin's bound on the eigenvalues of M'M, which is diagonal unless M shears.
static inline hm_stretch hm_stretch_of(const hm_affine *transform) {
    const hm_vec3 *m = transform->rows;
    hm_vec3 x = {m[0].x, m[1].x, m[2].x}, y = {m[0].y, m[1].y, m[2].y};
    hm_vec3 z = {m[0].z, m[1].z, m[2].z};
    double xx = hm_dot(x, x), yy = hm_dot(y, y), zz = hm_dot(z, z);
    double xy = fabs(hm_dot(x, y)), yz = fabs(hm_dot(y, z)), zx = fabs(hm_dot(z, x));
    double most = xx + xy + zx, second = yy + xy + yz, third = zz + yz + zx;
    most = second > most ? second : most;
    most = third > most ? third : most;
    return (hm_stretch){sqrt(most), xx + yy + zz > (3 - HM_SLACK / 4) * most};
}

/// A cheaper bound, up to the root of 3 too high.
static inline double hm_rough_stretch(const hm_affine *transform) {
    const hm_vec3 *m = transform->rows;
    return sqrt(hm_dot(m[0], m[0]) + hm_dot(m[1], m[1]) + hm_dot(m[2], m[2]));
}

/// How far rounding may misplace a shape within this sphere, as the transform moves it.
static inline double hm_margin(const hm_affine *transform, double stretch, hm_sphere around) {
    double reach = stretch * hm_magnitude(around.center) + hm_magnitude(transform->translation);
    return 0x1p-50 * reach + HM_SLACK * stretch * around.radius;
}

static inline hm_sphere hm_sphere_around(const hm_aabb *box) {
    hm_vec3 half = hm_scale(hm_sub(box->max, box->min), 0.5);
    return (hm_sphere){hm_add(box->min, half), half.x + half.y + half.z};
}

/// A box around a parallelepiped, with one axis along its longest span. It allows for no rounding.
hm_obb hm_obb_around(hm_vec3 center, const hm_vec3 spans[3]);

#endif
