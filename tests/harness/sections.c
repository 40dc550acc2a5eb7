/// The areas in which round shapes meet a plane, against closed forms and their meshes.
#include "common/random.h"
#include "harness/tasks/fit/judge.h"
#include "tests/support/check.h"

#include <hullmark/vector.h>

static const hm_span ground = {2, {0, 0, 0}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

static double section(hm_shape shape) {
    return hm_shape_judges[shape.type]->section(&shape, &ground, 1e-9);
}

static double of_cylinder(double height, hm_vec3 axis, double half_length) {
    return section(
        (hm_shape){HM_SHAPE_CYLINDER, .cylinder = {{1, 2, height}, axis, half_length, 5}});
}

static double of_capsule(double height, hm_vec3 axis, double half_length) {
    return section((hm_shape){HM_SHAPE_CAPSULE, .capsule = {{1, 2, height}, axis, half_length, 5}});
}

TEST(sections_have_their_closed_forms) {
    hm_vec3 upright = {0, 0, -1}, lying = {0, 1, 0}, leaning = {0.8, 0, 0.6};
    assert_near(section((hm_shape){HM_SHAPE_SPHERE, .sphere = {{1, 2, 3}, 5}}), 16 * M_PI, 1e-12);
    assert_near(of_cylinder(0, upright, 0), 25 * M_PI, 1e-12);
    assert_near(of_cylinder(1, upright, 2), 25 * M_PI, 1e-12);
    assert_near(of_cylinder(3, upright, 2), 0, 1e-12);
    assert_near(of_cylinder(3, lying, 2), 32, 1e-12);
    assert_near(of_cylinder(3, (hm_vec3){0, 1, 1e-15}, 2), 32, 1e-12);
    assert_near(of_cylinder(1, leaning, 100), 25 * M_PI / 0.6, 1e-12);
    assert_near(of_capsule(3, lying, 2), 32 + 16 * M_PI, 1e-12);
    assert_near(of_capsule(5, upright, 2), 16 * M_PI, 1e-12);
    assert_near(of_capsule(1, upright, 2), 25 * M_PI, 1e-12);
    assert_near(of_capsule(0, upright, 0), 25 * M_PI, 1e-12);
    assert_near(of_capsule(3, leaning, 0), 16 * M_PI, 1e-12);

    hm_shape egg = {HM_SHAPE_ELLIPSOID,
                    .ellipsoid = {{1, 2, 3}, {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}}, {5, 2, 1}}};
    assert_near(section(egg), 0.64 * 2 * M_PI, 1e-12);
}

/// A mesh is around its shape, and only a little larger.
TEST(a_tilted_section_is_a_little_less_than_that_of_the_mesh) {
    gsl_rng *random = hm_random_create(1, "sections");
    for (int i = 0; i < 20; i++) {
        hm_vec3 center = hm_scale(hm_random_in_ball(random), 0.4), axes[3];
        hm_random_rotation(random, axes);
        const hm_shape shapes[] = {
            {HM_SHAPE_CAPSULE, .capsule = {center, axes[0], 0.1 * i, 1}},
            {HM_SHAPE_CYLINDER, .cylinder = {center, axes[0], 0.5 + 0.1 * i, 1}},
            {HM_SHAPE_ELLIPSOID, .ellipsoid = {center, {axes[0], axes[1], axes[2]}, {3, 2, 1}}},
        };
        for (size_t j = 0; j < sizeof shapes / sizeof *shapes; j++) {
            hm_polytope mesh;
            assert_ok(hm_shape_mesh(&shapes[j], &mesh));
            assert_near(hm_section_area(&mesh, &ground, 1e-9) / section(shapes[j]), 1.015, 0.015);
            hm_polytope_free(&mesh);
        }
    }
    gsl_rng_free(random);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sections_have_their_closed_forms),
        cmocka_unit_test(a_tilted_section_is_a_little_less_than_that_of_the_mesh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
