/// Distances and depths between proxies of every type.
#include "tests/algorithms/bodies.h"

#include <hullmark/bounds.h>
#include <hullmark/distance.h>

enum { TYPES = HM_SHAPE_ELLIPSOID + 1 };

static hm_gap gap_of(const hm_shape *a, const hm_shape *b, hm_vec3 shift) {
    hm_pose pose = hm_pose_identity();
    pose.translation = shift;
    hm_gap gap;
    assert_ok(hm_gjk_shapes(a, b, &pose, NULL, &gap, NULL));
    return gap;
}

TEST(spheres_and_capsules_are_exact_even_about_one_centre) {
    hm_shape ball = {HM_SHAPE_SPHERE, .sphere = {{0, 0, 0}, 2}};
    hm_shape rod = {HM_SHAPE_CAPSULE, .capsule = {{0, 0, 0}, {0, 0, 1}, 5, 1}};
    assert_near(gap_of(&ball, &ball, (hm_vec3){3, 4, 0}).distance, 1, 1e-15);
    assert_near(gap_of(&ball, &ball, (hm_vec3){0, 0, 0}).distance, -4, 1e-15);
    assert_near(gap_of(&rod, &ball, (hm_vec3){0, 3, 9}).distance, 2, 1e-15);
    assert_near(gap_of(&rod, &rod, (hm_vec3){0, 0, 1}).distance, -2, 1e-15);
    hm_gap deep = gap_of(&rod, &ball, (hm_vec3){1, 0, 2});
    assert_near_point(deep.point_a, hm_vec3_of(1, 0, 2), 1e-15);
    assert_near_point(deep.point_b, hm_vec3_of(-1, 0, 2), 1e-15);
}

TEST(curved_shapes_come_within_their_tolerance) {
    hm_shape can = {HM_SHAPE_CYLINDER, .cylinder = {{0, 0, 0}, {0, 0, 1}, 3, 1}};
    hm_shape egg = {HM_SHAPE_ELLIPSOID,
                    .ellipsoid = {{0, 0, 0}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {3, 2, 1}}};
    assert_near(gap_of(&can, &can, (hm_vec3){3, 4, 10}).distance, 5, 1e-8);
    assert_near(gap_of(&can, &can, (hm_vec3){0.3, 0.4, 1}).distance, -1.5, 1e-8);
    assert_near(gap_of(&can, &can, (hm_vec3){0, 0, 5.5}).distance, -0.5, 1e-8);
    assert_near(gap_of(&egg, &egg, (hm_vec3){0, 7, 0}).distance, 3, 1e-8);
    assert_near(gap_of(&egg, &egg, (hm_vec3){0, 0, 0}).distance, -2, 1e-8);
}

static hm_shape fitted(hm_shape_type type, hm_points points) {
    hm_shape s = {type};
    assert_ok(type == HM_SHAPE_AABB       ? hm_aabb_fit(points, &s.aabb)
              : type == HM_SHAPE_OBB      ? hm_obb_pca(points, &s.obb)
              : type == HM_SHAPE_DOP      ? hm_dop_fit(points, 14, &s.dop)
              : type == HM_SHAPE_HULL     ? hm_convex_hull(points, &s.polytope)
              : type == HM_SHAPE_SPHERE   ? hm_sphere_min(points, &s.sphere)
              : type == HM_SHAPE_CAPSULE  ? hm_capsule_fit(points, &s.capsule)
              : type == HM_SHAPE_CYLINDER ? hm_cylinder_fit(points, &s.cylinder)
                                          : hm_ellipsoid_fit(points, 0.1, &s.ellipsoid));
    if (type == HM_SHAPE_DOP)
        assert_ok(hm_dop_polytope(&s.dop, &s.polytope));
    return s;
}

/// No normal has a wider slab than the gap's own, and neither point lies beyond its shape.
static void check_gap(const hm_shape shapes[2], const hm_pose *pose, const hm_gap *gap,
                      double tolerance, gsl_rng *random) {
    assert_near_point(hm_add_scaled(gap->point_a, gap->normal, gap->distance), gap->point_b,
                      tolerance);
    for (int i = 0; i < 40; i++) {
        hm_vec3 up = hm_add_scaled(gap->normal, hm_random_direction(random), i ? exp2(9 - i) : 0);
        up = hm_normalize(up);
        hm_vec3 top = hm_shape_support(&shapes[0], up);
        hm_vec3 down = hm_unrotate(pose->rotation, hm_scale(up, -1));
        hm_vec3 bottom = hm_pose_apply(pose, hm_shape_support(&shapes[1], down));
        double slab = hm_dot(up, hm_sub(bottom, top));
        assert_near(i ? fmax(slab, gap->distance) : slab, gap->distance, tolerance);
        assert_true(hm_dot(up, hm_sub(gap->point_a, top)) <= tolerance);
        assert_true(hm_dot(up, hm_sub(bottom, gap->point_b)) <= tolerance);
    }
}

TEST(every_pair_of_types_has_its_certificate_apart_touching_and_deep) {
    gsl_rng *random = hm_random_create(1, "shapes");
    for (uint32_t seed = 0; seed < seeds(5 * TYPES * TYPES); seed++) {
        cloud a = hard_body(seed % KINDS, 9, seed), b = hard_body(seed / 3 % KINDS, 7, seed);
        hm_shape shapes[2] = {fitted(seed % TYPES, points_of(&a)),
                              fitted(seed / TYPES % TYPES, points_of(&b))};
        placement place = placements[seed % PLACEMENTS];
        hm_pose pose = {0};
        hm_random_rotation(random, pose.rotation);
        pose.translation = hm_sub(a.data[0], hm_rotate(pose.rotation, b.data[1]));
        hm_gjk_settings settings = {.momentum = seed % 7 == 0};
        for (int step = 0; step < 3; step++) {
            hm_gap gap;
            hm_status status = hm_gjk_shapes(shapes, shapes + 1, &pose, &settings, &gap, NULL);
            assert_that(status == HM_OK, "seed %u: %s", seed, hm_status_text(status));
            check_gap(shapes, &pose, &gap, 5e-9 * place.size + 2e-15 * hm_length(place.offset),
                      random);
            pose.translation =
                hm_add_scaled(pose.translation, gap.normal, step ? place.size : -gap.distance);
        }
        hm_shape_free(&shapes[0]);
        hm_shape_free(&shapes[1]);
        free(a.data);
        free(b.data);
    }
    gsl_rng_free(random);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spheres_and_capsules_are_exact_even_about_one_centre),
        cmocka_unit_test(curved_shapes_come_within_their_tolerance),
        cmocka_unit_test(every_pair_of_types_has_its_certificate_apart_touching_and_deep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
