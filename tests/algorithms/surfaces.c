/// Point-to-face against closed forms and the oracle's true surface distance.
#include "datasets/generators/generator.h"
#include "harness/oracle/nearest.h"
#include "harness/oracle/span.h"
#include "tests/algorithms/bodies.h"

#include <hullmark/distance.h>

static hm_gap gap_between(const hm_body *a, const hm_body *b, hm_vec3 shift) {
    hm_surface *surface_a, *surface_b;
    assert_ok(hm_surface_create(a, &surface_a));
    assert_ok(hm_surface_create(b, &surface_b));
    hm_pose pose = hm_pose_identity();
    pose.translation = shift;
    hm_gap gap;
    assert_ok(hm_point_to_face(surface_a, surface_b, &pose, &gap, NULL));
    hm_surface_free(surface_a);
    hm_surface_free(surface_b);
    return gap;
}

/// With a bare cloud of that one point, on either side.
static void assert_nearest(const hm_body *body, hm_vec3 point, hm_vec3 expected) {
    hm_body bare = {{&point, 1}};
    hm_vec3 in_place = {0, 0, 0};
    hm_gap forth = gap_between(body, &bare, in_place), back = gap_between(&bare, body, in_place);
    assert_near_point(forth.point_a, expected, 1e-14);
    assert_near_point(back.point_b, expected, 1e-14);
    assert_near(forth.distance, hm_length(hm_sub(point, expected)), 1e-14);
    assert_near_point(forth.normal, hm_normalize(hm_sub(point, expected)), 1e-14);
}

static const hm_vec3 corners[] = {{0, 0, 0}, {4, 0, 0}, {0, 4, 0}, {2, 0, 0}, {1, 1, 2.5}};

TEST(a_cloud_meets_a_face_an_edge_or_a_corner) {
    hm_body triangle = {{corners, 3}, &(hm_triangle){{0, 1, 2}}, 1};
    assert_nearest(&triangle, (hm_vec3){1, 1, 3}, (hm_vec3){1, 1, 0});
    assert_nearest(&triangle, (hm_vec3){3, 3, 1}, (hm_vec3){2, 2, 0});
    assert_nearest(&triangle, (hm_vec3){5, -1, 0}, (hm_vec3){4, 0, 0});
}

TEST(points_that_no_triangle_uses_are_not_on_the_surface) {
    hm_body triangle = {{corners, HM_COUNT(corners)}, &(hm_triangle){{0, 1, 2}}, 1};
    assert_nearest(&triangle, (hm_vec3){1, 1, 3}, (hm_vec3){1, 1, 0});
}

TEST(collapsed_triangles_are_segments_and_points) {
    static const hm_triangle collapsed[] = {{{0, 3, 1}}, {{0, 1, 1}}, {{1, 1, 1}}};
    for (size_t i = 0; i < HM_COUNT(collapsed); i++) {
        hm_body body = {{corners, HM_COUNT(corners)}, &collapsed[i], 1};
        assert_nearest(&body, (hm_vec3){2.5, 1, 1}, (hm_vec3){i < 2 ? 2.5 : 4, 0, 0});
    }
}

TEST(a_triangle_that_pierces_another_has_no_gap) {
    hm_body flat = {{corners, 3}, &(hm_triangle){{0, 1, 2}}, 1};
    hm_body upright = {{corners, HM_COUNT(corners)}, &(hm_triangle){{0, 3, 4}}, 1};
    hm_gap gap = gap_between(&flat, &upright, (hm_vec3){0.5, 0.5, -1});
    assert_near(gap.distance, 0, 0);
    assert_near(gap.point_a.z, 0, 1e-14);
}

static hm_model generate(const char *specification) {
    hm_model model;
    hm_error error;
    assert_ok(hm_generate(specification, &model, &error));
    return model;
}

/// Gives each triangle three points of its own.
static void unweld(hm_model *model) {
    hm_vec3 *points = hm_allocate(3 * model->triangle_count, sizeof *points);
    for (uint32_t i = 0; i < 3 * model->triangle_count; i++) {
        points[i] = model->points[model->triangles[i / 3].corner[i % 3]];
        model->triangles[i / 3].corner[i % 3] = i;
    }
    free(model->points);
    model->points = points;
    model->point_count = 3 * model->triangle_count;
}

static double true_distance(const hm_body *a, const hm_body *b, hm_vec3 shift) {
    hm_oracle_set *set_a = hm_oracle_set_create(a), *set_b = hm_oracle_set_create(b);
    hm_pose pose = hm_pose_identity();
    pose.translation = shift;
    double distance = hm_oracle_set_distance(set_a, set_b, &pose);
    hm_oracle_set_free(set_a);
    hm_oracle_set_free(set_b);
    return distance;
}

/// The cylinder stands beside the teapot, with its rims far above and below.
static void check_beside_cylinder(const hm_model *teapot, const hm_model *cylinder) {
    hm_body a = hm_model_body(teapot), b = hm_model_body(cylinder);
    hm_aabb box = hm_extent_of(a.points).box;
    for (int side = -1; side <= 1; side += 2) {
        hm_vec3 shift = {0, (side > 0 ? box.max.y : box.min.y) + 0.6 * side, 0};
        double least = true_distance(&a, &b, shift);
        assert_true(true_distance(&(hm_body){a.points}, &(hm_body){b.points}, shift) > 5 * least);
        assert_near(gap_between(&a, &b, shift).distance, least, 0.05 * least);
    }
}

TEST(triangles_mend_the_teapot_against_the_rims_of_a_cylinder_welded_or_not) {
    hm_model teapot = generate("teapot:n=2000");
    hm_model cylinder = generate("cylinder:n=128:rims=1:height=6");
    for (hm_vec3 *p = teapot.points; p < teapot.points + teapot.point_count; p++)
        *p = (hm_vec3){p->x, -p->z, p->y}; // Upright along z, as the cylinder is.
    check_beside_cylinder(&teapot, &cylinder);
    unweld(&teapot);
    unweld(&cylinder);
    check_beside_cylinder(&teapot, &cylinder);
    hm_model_free(&teapot);
    hm_model_free(&cylinder);
}

TEST(the_gap_is_never_wider_than_that_of_the_nearest_samples) {
    hm_model teapot = generate("teapot:n=500"), torus = generate("torus:n=300");
    hm_body a = hm_model_body(&teapot), b = hm_model_body(&torus);
    gsl_rng *random = hm_random_create(1, "shifts");
    for (uint32_t seed = 0; seed < seeds(30); seed++) {
        hm_vec3 shift = hm_scale(hm_random_in_ball(random), 4);
        double distance = gap_between(&a, &b, shift).distance;
        assert_true(distance >= true_distance(&a, &b, shift) - 1e-14);
        assert_true(distance <=
                    true_distance(&(hm_body){a.points}, &(hm_body){b.points}, shift) + 1e-14);
    }
    gsl_rng_free(random);
    hm_model_free(&teapot);
    hm_model_free(&torus);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cloud_meets_a_face_an_edge_or_a_corner),
        cmocka_unit_test(points_that_no_triangle_uses_are_not_on_the_surface),
        cmocka_unit_test(collapsed_triangles_are_segments_and_points),
        cmocka_unit_test(a_triangle_that_pierces_another_has_no_gap),
        cmocka_unit_test(triangles_mend_the_teapot_against_the_rims_of_a_cylinder_welded_or_not),
        cmocka_unit_test(the_gap_is_never_wider_than_that_of_the_nearest_samples),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
