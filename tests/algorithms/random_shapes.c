#include "tests/algorithms/random_shapes.h"

#include <hullmark/bounds.h>

static hm_shape polytope_in(gsl_rng *random, hm_shape_type type, const hm_obb *box) {
    static const int ks[] = {6, 8, 14, 18, 26};
    const double *half = box->half_extents;
    hm_vec3 points[90]; // More than a hull that is scanned, not climbed, may have.
    size_t count = gsl_rng_uniform_int(random, 4) ? 9 : HM_COUNT(points);
    for (size_t i = 0; i < count; i++) {
        hm_vec3 local =
            hm_multiply(hm_random_direction(random), (hm_vec3){half[0], half[1], half[2]});
        points[i] = hm_add(box->center, hm_unrotate(box->axes, local));
    }
    hm_shape shape = {type};
    if (type == HM_SHAPE_HULL) {
        assert_ok(hm_convex_hull((hm_points){points, count}, &shape.polytope));
    } else {
        int k = ks[gsl_rng_uniform_int(random, HM_COUNT(ks))];
        assert_ok(hm_dop_fit((hm_points){points, count}, k, &shape.dop));
        assert_ok(hm_dop_polytope(&shape.dop, &shape.polytope));
    }
    return shape;
}

/// `thinning` multiplies the last `thin_count` of its three lengths.
static hm_shape shape_of(gsl_rng *random, hm_shape_type type, placement place, int thin_count,
                         double thinning) {
    hm_obb box = {hm_add_scaled(place.offset, hm_random_in_ball(random), place.size)};
    hm_random_rotation(random, box.axes);
    double *half = box.half_extents, length = place.size;
    for (int i = 0; i < 3; i++) {
        length *= hm_random_between(random, 0.4, 1);
        half[i] = i + thin_count < 3 ? length : length * thinning;
    }
    hm_vec3 lengths = {half[0], half[1], half[2]}, *axes = box.axes;
    bool long_rod = gsl_rng_uniform_int(random, 2);
    double along = half[long_rod ? 0 : 2], radius = half[long_rod ? 2 : 0];
    switch (type) {
    case HM_SHAPE_AABB:
        return (hm_shape){type, .aabb = {hm_sub(box.center, lengths), hm_add(box.center, lengths)}};
    case HM_SHAPE_OBB:
        return (hm_shape){type, .obb = box};
    case HM_SHAPE_SPHERE:
        return (hm_shape){type, .sphere = {box.center, half[0]}};
    case HM_SHAPE_CAPSULE:
        return (hm_shape){type, .capsule = {box.center, axes[0], along, radius}};
    case HM_SHAPE_CYLINDER:
        return (hm_shape){type, .cylinder = {box.center, axes[0], along, radius}};
    case HM_SHAPE_ELLIPSOID:
        return (hm_shape){
            type,
            .ellipsoid = {box.center, {axes[0], axes[1], axes[2]}, {half[0], half[1], half[2]}}};
    default:
        return polytope_in(random, type, &box);
    }
}

hm_shape solid_shape(gsl_rng *random, hm_shape_type type, placement place) {
    return shape_of(random, type, place, 0, 1);
}

hm_shape random_shape(gsl_rng *random, hm_shape_type type, placement place) {
    int thin_count = (int)gsl_rng_uniform_int(random, 6) - 2;
    return shape_of(random, type, place, thin_count, gsl_rng_uniform_int(random, 2) ? 0 : 1e-6);
}

static hm_affine turned_scaling(gsl_rng *random, bool even) {
    double scales[3];
    for (int i = 0; i < 3; i++) {
        scales[i] = even && i > 0 ? scales[0] : hm_random_between(random, 0.3, 3);
        scales[i] *= gsl_rng_uniform_int(random, 2) ? 1 : -1;
    }
    hm_pose turn = hm_pose_identity();
    hm_random_rotation(random, turn.rotation);
    return hm_affine_of((hm_vec3){scales[0], scales[1], scales[2]}, &turn);
}

hm_affine random_transform(gsl_rng *random, transform_kind kind, placement place) {
    hm_affine transform = hm_affine_identity();
    if (kind == UNMOVED)
        return transform;
    if (kind == RIGID || kind == HOMING)
        hm_random_rotation(random, transform.rows);
    else
        transform = turned_scaling(random, kind == EVEN);
    if (kind == SHEARED)
        transform = hm_affine_compose(turned_scaling(random, false), transform);
    if (kind == FLATTENED) {
        unsigned long kept = gsl_rng_uniform_int(random, 7);
        hm_vec3 scale = {(kept & 1) != 0, (kept & 2) != 0, (kept & 4) != 0};
        transform = hm_affine_compose(transform, hm_affine_scaling(scale));
    }
    hm_vec3 to = hm_scale(place.offset, kind != HOMING);
    transform.translation = hm_sub(hm_add_scaled(to, hm_random_in_ball(random), place.size),
                                   hm_rotate(transform.rows, place.offset));
    return transform;
}
