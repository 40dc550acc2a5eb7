/// The shapes that have an overlap test of their own.
#include "algorithms/convex/box_kernel.h"
#include "algorithms/shapes/dop.h"
#include "algorithms/shapes/moving.h"

#include <hullmark/overlap.h>

bool hm_spheres_overlap(const hm_sphere *a, const hm_sphere *b) {
    double reach = (1 + HM_SLACK) * (a->radius + b->radius);
    return hm_distance_squared(a->center, b->center) <= reach * reach;
}

/// The nearest value from -limit to limit; for NaN, an end.
static double clamp(double value, double limit) {
    value = value < limit ? value : limit;
    return value > -limit ? value : -limit;
}

/// Finds where the axes pass each other, then takes each segment's nearest point to the other's in
/// turn. Cross products keep their digits for nearly parallel axes, where 1 - cos^2 has none.
bool hm_capsules_overlap(const hm_capsule *a, const hm_capsule *b) {
    hm_vec3 across = hm_sub(b->center, a->center), normal = hm_cross(a->axis, b->axis);
    double cosine = hm_dot(a->axis, b->axis);
    double passing = hm_dot(hm_cross(across, b->axis), normal) / hm_dot(normal, normal);
    double on_a = clamp(passing, a->half_length);
    double on_b = clamp(on_a * cosine - hm_dot(across, b->axis), b->half_length);
    on_a = clamp(on_b * cosine + hm_dot(across, a->axis), a->half_length);

    hm_vec3 gap = hm_add_scaled(hm_add_scaled(across, b->axis, on_b), a->axis, -on_a);
    double radii = a->radius + b->radius;
    double reach = radii + HM_SLACK * (radii + a->half_length + b->half_length);
    return hm_dot(gap, gap) <= reach * reach;
}

bool hm_aabbs_overlap(const hm_aabb *a, const hm_aabb *b) {
    hm_vec3 low = hm_max(a->min, b->min), high = hm_min(a->max, b->max);
    return (low.x <= high.x) & (low.y <= high.y) & (low.z <= high.z);
}

bool hm_obbs_overlap(const hm_obb *a, const hm_obb *b) {
    return HM_DISPATCH(hm_obbs_meet)(a, b);
}

static hm_placed as_placed_cube(const hm_actor_box *box) {
    static const hm_shape cube = {HM_SHAPE_AABB, .aabb = {{-1, -1, -1}, {1, 1, 1}}};
    const hm_vec3 *e = box->extents;
    hm_affine transform = {
        {{e[0].x, e[1].x, e[2].x}, {e[0].y, e[1].y, e[2].y}, {e[0].z, e[1].z, e[2].z}},
        box->center};
    double size = hm_magnitude(e[0]) + hm_magnitude(e[1]) + hm_magnitude(e[2]);
    return (hm_placed){&cube, .transform = transform, .margin = box->margin + HM_SLACK * size};
}

bool hm_actor_boxes_overlap(const hm_actor_box *a, const hm_actor_box *b) {
    hm_box_verdict verdict = HM_DISPATCH(hm_actor_boxes_meet)(a, b);
    if (verdict != HM_BOXES_UNSURE)
        return verdict == HM_BOXES_MEET;
    hm_placed first = as_placed_cube(a), second = as_placed_cube(b);
    bool overlap;
    return hm_gjk_overlap(&first, &second, NULL, &overlap, NULL) != HM_OK || overlap;
}

/// Whether a slab of A misses a slab of B, whose origin lies `across` from A's.
static inline bool slabs_miss(const hm_dop *a, int i, const hm_dop *b, int j, hm_vec3 across) {
    double shift = hm_dot(hm_slab_direction(a->k, i), across);
    double above = b->low[j] - a->high[i] + shift, below = a->low[i] - b->high[j] - shift;
    return (above > below ? above : below) > HM_SLACK * hm_magnitude(across);
}

bool hm_dops_overlap(const hm_dop *a, const hm_dop *b) {
    hm_vec3 across = hm_sub(b->origin, a->origin);
    bool parted = false;
    if (a->k == b->k) {
        for (int i = 0; i < a->k / 2; i++)
            parted |= slabs_miss(a, i, b, i, across);
        return !parted;
    }
    for (int i = 0; i < a->k / 2; i++)
        for (int j = 0; j < b->k / 2; j++)
            if (hm_dop_slab_of_26(a->k, i) == hm_dop_slab_of_26(b->k, j))
                parted |= slabs_miss(a, i, b, j, across);
    return !parted;
}
