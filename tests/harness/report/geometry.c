/// The charts' geometry: axes, labels and wireframes.
#include "common/memory.h"
#include "common/random.h"
#include "harness/report/charts/axis.h"
#include "harness/report/charts/labels.h"
#include "harness/report/charts/wireframe.h"
#include "tests/support/check.h"

#include <hullmark/shapes.h>
#include <hullmark/vector.h>

static hm_axis log_axis(const hm_metric *metric, const double *values, size_t count) {
    hm_axis axis = {metric, true};
    for (size_t i = 0; i < count; i++)
        hm_axis_include(&axis, values[i]);
    hm_axis_settle(&axis);
    return axis;
}

TEST(zero_and_tiny_values_keep_their_order_on_a_log_axis) {
    const double values[] = {0, 1e-16, 1e-3, 0.1};
    const hm_metric exact = {"error"}, rounded = {"error", .negligible = 1e-12};
    for (size_t count = 1; count <= HM_COUNT(values); count++) {
        hm_axis axis = log_axis(&exact, values, count);
        assert_true(hm_axis_share(&axis, 0) > 0 && hm_axis_share(&axis, values[count - 1]) < 1);
        for (size_t i = 1; i < count; i++)
            assert_true(hm_axis_share(&axis, values[i - 1]) < hm_axis_share(&axis, values[i]));
    }
    hm_axis axis = log_axis(&rounded, values, HM_COUNT(values));
    assert_near(hm_axis_plotted(&axis, 0), 1e-4, 1e-18);
    assert_near(hm_axis_plotted(&axis, 1e-16), 1e-4, 1e-18);
}

static bool inside(hm_area inner, hm_area outer) {
    return inner.left >= outer.left && inner.right <= outer.right && inner.top >= outer.top &&
           inner.bottom <= outer.bottom;
}

static bool apart(hm_area a, hm_area b) {
    return a.right <= b.left || b.right <= a.left || a.bottom <= b.top + 1e-9 ||
           b.bottom <= a.top + 1e-9;
}

static void assert_legible(const hm_label *labels, size_t count, hm_area frame) {
    for (size_t i = 0; i < count; i++) {
        assert_true(inside(labels[i].place, frame));
        for (size_t j = 0; j < count; j++) {
            hm_pixel mark = labels[j].mark;
            assert_true(i == j || apart(labels[i].place, labels[j].place));
            assert_true(
                apart(labels[i].place, (hm_area){mark.x - 5, mark.y - 5, mark.x + 5, mark.y + 5}));
        }
    }
}

TEST(labels_of_crowded_marks_hide_nothing) {
    const hm_area frame = {0, 0, 450, 300}, column = {460, 0, 600, 300};
    gsl_rng *random = hm_random_create(1, "labels");
    for (int trial = 0; trial < 40; trial++) {
        // From all marks in one corner to marks all over the frame.
        double spread = trial / 39.0;
        hm_label labels[13];
        for (size_t i = 0; i < HM_COUNT(labels); i++) {
            labels[i].mark.x = 440 - spread * hm_random_between(random, 0, 430);
            labels[i].mark.y = 290 - spread * hm_random_between(random, 0, 280);
            labels[i].width = hm_random_between(random, 30, 140);
        }
        hm_labels_scatter(labels, HM_COUNT(labels), frame, NULL, 0);
        assert_legible(labels, HM_COUNT(labels), frame);
        hm_labels_stack(labels, HM_COUNT(labels), column);
        assert_legible(labels, HM_COUNT(labels), column);
    }
    gsl_rng_free(random);
}

/// Counts the creases of a box with these sides, seen from no special direction.
static size_t creases_of_box(hm_vec3 sides, size_t *hidden) {
    static const hm_triangle triangles[] = {
        {{0, 2, 3}}, {{0, 3, 1}}, {{4, 5, 7}}, {{4, 7, 6}}, {{0, 1, 5}}, {{0, 5, 4}},
        {{2, 6, 7}}, {{2, 7, 3}}, {{0, 4, 6}}, {{0, 6, 2}}, {{1, 3, 7}}, {{1, 7, 5}},
    };
    hm_vec3 corners[8], rotation[3];
    gsl_rng *random = hm_random_create(1, "box");
    hm_random_rotation(random, rotation);
    gsl_rng_free(random);
    for (int i = 0; i < 8; i++)
        corners[i] = hm_rotate(rotation, hm_multiply(sides, hm_vec3_of(i & 1, i >> 1 & 1, i >> 2)));
    size_t count;
    hm_crease *creases =
        hm_creases_of((hm_body){{corners, 8}, triangles, HM_COUNT(triangles)}, &count);
    *hidden = 0;
    for (size_t i = 0; i < count; i++)
        *hidden += creases[i].hidden;
    free(creases);
    return count;
}

TEST(only_true_edges_are_drawn) {
    size_t hidden;
    assert_int_equal(creases_of_box(hm_vec3_of(0.7, 0.5, 0.3), &hidden), 12);
    assert_int_equal(hidden, 3);
    assert_int_equal(creases_of_box(hm_vec3_of(0.7, 0.5, 0), &hidden), 4);
    assert_int_equal(hidden, 0);
    assert_int_equal(creases_of_box(hm_vec3_of(0.7, 0, 0), &hidden), 1);
}

/// Seen from its side, a ball's mesh has faces that are exactly edge on.
TEST(only_the_whole_outline_of_a_ball_is_bold) {
    hm_polytope ball;
    assert_ok(hm_shape_mesh(&(hm_shape){HM_SHAPE_SPHERE, .sphere.radius = 0.5}, &ball));
    size_t count;
    hm_crease *creases = hm_creases_of(
        (hm_body){{ball.vertices, ball.vertex_count}, ball.triangles, ball.triangle_count}, &count);
    double length = 0;
    for (const hm_crease *edge = creases; edge < creases + count; edge++)
        if (!edge->gentle)
            length += hypot(edge->to.x - edge->from.x, edge->to.y - edge->from.y);
    assert_near(length, M_PI, 0.05);
    free(creases);
    hm_polytope_free(&ball);
}

TEST(flat_bodies_are_seen_face_on_and_solid_ones_upright) {
    const hm_vec3 points[] = {{0.5, 0, 0}, {0, 0.5, 0}, {0, 0, 0.5}, {0, 0, 0}};
    for (size_t count = 1; count <= 3; count++) {
        hm_vec3 eye = hm_view_of((hm_points){points, count}).rows[2];
        assert_near(hm_length(eye), 1, 1e-12);
        assert_near(hm_dot(eye, points[0]), hm_dot(eye, points[count - 1]), 1e-12);
        assert_near(hm_dot(eye, points[0]), hm_dot(eye, points[count / 2]), 1e-12);
    }
    hm_view solid = hm_view_of((hm_points){points, 4});
    assert_near(solid.rows[0].y, 0, 1e-12);
    assert_true(solid.rows[1].y > 0.9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zero_and_tiny_values_keep_their_order_on_a_log_axis),
        cmocka_unit_test(labels_of_crowded_marks_hide_nothing),
        cmocka_unit_test(only_true_edges_are_drawn),
        cmocka_unit_test(only_the_whole_outline_of_a_ball_is_bold),
        cmocka_unit_test(flat_bodies_are_seen_face_on_and_solid_ones_upright),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
