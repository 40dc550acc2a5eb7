/// Each shape's volume, support and mesh.
#include "harness/oracle/hull.h"
#include "harness/oracle/span.h"
#include "tests/algorithms/bodies.h"
#include "tests/algorithms/variants.h"

#include <hullmark/bounds.h>
#include <hullmark/modules/fit.h>

static void assert_solid(const hm_shape *shape, double volume, double area) {
    hm_polytope mesh;
    assert_ok(hm_shape_mesh(shape, &mesh));
    assert_near(hm_shape_volume(shape), volume, 1e-13);
    assert_near(hm_oracle_volume(&mesh), volume, 1e-13);
    assert_near(hm_oracle_area(&mesh), area, 1e-13);
    hm_polytope_free(&mesh);
}

TEST(an_aabb_is_its_closed_form) {
    hm_shape box = {HM_SHAPE_AABB, .aabb = {{1, 2, 3}, {2, 4, 6}}};
    assert_string_equal(hm_shape_name(box.type), "aabb");
    assert_solid(&box, 6, 22);
    assert_near_point(hm_shape_support(&box, hm_vec3_of(1, -1, 1e-300)), hm_vec3_of(2, 2, 6), 0);
}

TEST(an_obb_is_its_closed_form) {
    hm_shape box = {HM_SHAPE_OBB,
                    .obb = {{1, 2, 3}, {{0.6, 0.8, 0}, {-0.8, 0.6, 0}, {0, 0, 1}}, {5, 1, 0.5}}};
    assert_string_equal(hm_shape_name(box.type), "obb");
    assert_solid(&box, 20, 64);
    assert_near_point(hm_shape_support(&box, hm_vec3_of(1, 0, -1)), hm_vec3_of(4.8, 5.4, 2.5),
                      1e-14);
}

TEST(a_hull_is_its_closed_form) {
    const hm_vec3 points[] = {{0, 0, 0}, {0, 1, 1}, {1, 0, 1}, {1, 1, 0}, {0.5, 0.5, 0.5}};
    hm_shape tetrahedron = {HM_SHAPE_HULL};
    assert_ok(hm_convex_hull((hm_points){points, HM_COUNT(points)}, &tetrahedron.polytope));
    assert_string_equal(hm_shape_name(tetrahedron.type), "hull");
    assert_solid(&tetrahedron, 1.0 / 3, 2 * sqrt(3));
    assert_near_point(hm_shape_support(&tetrahedron, hm_vec3_of(1, -1, 1)), points[2], 0);
    hm_shape_free(&tetrahedron);
}

/// The mesh holds the shape if it reaches as far in every direction.
static void assert_round(const hm_shape *shape, const char *name, double volume, hm_vec3 top) {
    assert_string_equal(hm_shape_name(shape->type), name);
    assert_near(hm_shape_volume(shape), volume, 1e-13);
    assert_near_point(hm_shape_support(shape, hm_vec3_of(0, 3, 4)), top, 1e-14);
    hm_shape around = {HM_SHAPE_HULL};
    assert_ok(hm_shape_mesh(shape, &around.polytope));
    assert_near(hm_oracle_volume(&around.polytope) / volume, 1.02, 0.02);
    gsl_rng *random = hm_random_create(1, name);
    for (int i = 0; i < 2000; i++) {
        hm_vec3 up = hm_random_direction(random);
        hm_vec3 beyond = hm_sub(hm_shape_support(shape, up), hm_shape_support(&around, up));
        assert_that(hm_dot(beyond, up) < 1e-14, "the %s sticks out of its mesh", name);
    }
    gsl_rng_free(random);
    hm_shape_free(&around);
}

TEST(round_shapes_are_their_closed_forms) {
    hm_vec3 center = {1, 2, 3}, y = {0, 1, 0};
    assert_round(&(hm_shape){HM_SHAPE_SPHERE, .sphere = {center, 3}}, "sphere", 36 * M_PI,
                 hm_vec3_of(1, 3.8, 5.4));
    assert_round(&(hm_shape){HM_SHAPE_CAPSULE, .capsule = {center, y, 2, 3}}, "capsule", 72 * M_PI,
                 hm_vec3_of(1, 5.8, 5.4));
    assert_round(&(hm_shape){HM_SHAPE_CYLINDER, .cylinder = {center, y, 2, 3}}, "cylinder",
                 36 * M_PI, hm_vec3_of(1, 4, 6));
    hm_ellipsoid egg = {center, {y, {0, 0, 1}, {1, 0, 0}}, {4, 3, 1}};
    assert_round(&(hm_shape){HM_SHAPE_ELLIPSOID, .ellipsoid = egg}, "ellipsoid", 16 * M_PI,
                 hm_vec3_of(1, 2 + 4 * M_SQRT1_2, 3 + 3 * M_SQRT1_2));
}

/// The slabs |x|, |y|, |z| <= 1 and |x +- y +- z| <= 2.
TEST(a_dop_is_a_cuboctahedron_at_any_scale) {
    hm_shape shape = {HM_SHAPE_DOP, .dop = {14}};
    for (int exponent = -900; exponent <= 900; exponent += 100) {
        for (int slab = 0; slab < 7; slab++) {
            shape.dop.high[slab] = ldexp(slab < 3 ? 1 : 2, exponent);
            shape.dop.low[slab] = -shape.dop.high[slab];
        }
        assert_ok(hm_dop_polytope(&shape.dop, &shape.polytope));
        assert_int_equal(shape.polytope.vertex_count, 12);
        if (exponent == 0)
            assert_solid(&shape, 20.0 / 3, 12 + 4 * sqrt(3));
        hm_shape_free(&shape);
    }
}

static void compare_with_mesh(variant *module, void *context) {
    const cloud *body = context;
    hm_shape shape = {0};
    hm_polytope mesh;
    assert_ok(((const hm_fit_module *)module->info)
                  ->fit(&module->call, &(hm_body){points_of(body)}, &shape));
    assert_ok(hm_shape_mesh(&shape, &mesh));
    hm_extent extent = hm_extent_of((hm_points){mesh.vertices, mesh.vertex_count});
    double tolerance = hm_allowed_error(1e-13, extent.size, extent.largest);
    double around = shape.type >= HM_SHAPE_SPHERE ? 0.02 : 0; // A round shape's mesh is larger.
    double volume = hm_shape_volume(&shape);
    assert_near(hm_oracle_volume(&mesh), (1 + around) * volume,
                around * volume + tolerance * extent.size * extent.size);

    gsl_rng *random = hm_random_create(1, body->name);
    for (int i = 0; i < 10; i++) {
        hm_vec3 direction =
            i < 3 ? hm_vec3_of(i == 0, i == 1, i == 2) : hm_random_direction(random);
        hm_vec3 support = hm_shape_support(&shape, direction);
        double beyond = hm_oracle_reach(&(hm_oracle_hull){mesh}, support, direction);
        assert_near(beyond, around * extent.size, around * extent.size + tolerance);
        for (size_t j = 0; j < body->count; j++)
            assert_true(hm_dot(direction, hm_sub(body->data[j], support)) <= tolerance);
    }
    gsl_rng_free(random);
    hm_polytope_free(&mesh);
    hm_shape_free(&shape);
}

static void compare_every_fit(const cloud *body) {
    for_each_variant("fit", compare_with_mesh, (void *)body);
}

TEST(a_fitted_shape_has_the_volume_and_support_of_its_mesh) {
    for (size_t count = 1; count < 100; count += 1 + count)
        for_each_kind(count, compare_every_fit);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_aabb_is_its_closed_form),
        cmocka_unit_test(an_obb_is_its_closed_form),
        cmocka_unit_test(a_hull_is_its_closed_form),
        cmocka_unit_test(round_shapes_are_their_closed_forms),
        cmocka_unit_test(a_dop_is_a_cuboctahedron_at_any_scale),
        cmocka_unit_test(a_fitted_shape_has_the_volume_and_support_of_its_mesh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
