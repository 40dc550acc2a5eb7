#include "harness/oracle/exact.h"
#include "harness/oracle/span.h"
#include "tests/harness/bodies.h"

TEST(one_ulp_decides_the_side) {
    // The plane x + y + z = 1, which faces away from the origin.
    hm_vec3 a = {1, 0, 0}, b = {0, 1, 0}, c = {0, 0, 1};
    const double heights[] = {nextafter(0.25, 0), 0.25, nextafter(0.25, 1)};
    for (int i = 0; i < 3; i++) {
        hm_vec3 point = {0.5, 0.25, heights[i]};
        assert_int_equal(hm_oracle_side_slowly(a, b, c, point), i - 1);
        assert_int_equal(hm_oracle_side(a, b, c, point), i - 1);
        assert_int_equal(hm_oracle_side(b, a, c, point), 1 - i);
    }
}

TEST(the_filter_never_changes_a_sign) {
    gsl_rng *random = hm_random_create(1, "filter");
    int doubles_were_wrong = 0;
    for (int trial = 0; trial < 20000; trial++) {
        hm_vec3 p[4];
        for (int i = 0; i < 4; i++)
            p[i] = trial % 5 ? hm_random_in_ball(random) : on_lattice(random, 3);
        if (trial % 5) { // Nearly in the plane of the others.
            hm_vec3 in_plane = hm_add_scaled(p[0], hm_sub(p[1], p[2]), p[3].x);
            p[3] = hm_add_scaled(in_plane, p[3], ldexp(1, -40 - trial % 23));
        }
        hm_vec3 stretch = {1, 1, 1};
        if (trial % 3 == 0) // Far enough to overflow and underflow.
            stretch = hm_vec3_of(ldexp(1, trial % 1201 - 600), ldexp(1, trial % 1103 - 600),
                                 ldexp(1, trial % 1009 - 500));
        for (int i = 0; i < 4; i++)
            p[i] = hm_multiply(p[i], stretch);
        int sign = hm_oracle_side_slowly(p[0], p[1], p[2], p[3]);
        assert_int_equal(hm_oracle_side(p[0], p[1], p[2], p[3]), sign);
        double plain = hm_dot(hm_cross(hm_sub(p[1], p[0]), hm_sub(p[2], p[0])), hm_sub(p[3], p[0]));
        doubles_were_wrong += plain * sign < 0;
    }
    assert_true(doubles_were_wrong > 100);
    gsl_rng_free(random);
}

TEST(an_extent_is_the_box_its_diagonal_and_its_reach) {
    hm_extent extent = hm_extent_of((hm_points){(hm_vec3[]){{-2, 3, 4}, {-1, 1, 6}}, 2});
    assert_true(hm_equal(extent.box.min, (hm_vec3){-2, 1, 4}));
    assert_true(hm_equal(extent.box.max, (hm_vec3){-1, 3, 6}));
    assert_near(extent.size, 3, 1e-15);
    assert_near(extent.largest, 7, 1e-15);
}

static int dimension_of(gsl_rng *random, hm_vec3 sides, struct placement place) {
    hm_vec3 points[30];
    hm_pose tilt = random_pose(random, 1);
    for (size_t i = 0; i < HM_COUNT(points); i++)
        points[i] =
            placed(hm_pose_apply(&tilt, hm_multiply(hm_random_in_ball(random), sides)), place);
    return hm_span_of((hm_points){points, HM_COUNT(points)}).dimension;
}

TEST(rounding_adds_no_dimension_and_a_micrometre_does) {
    static const struct {
        hm_vec3 sides;
        int dimension;
    } cases[] = {{{0, 0, 0}, 0},    {{1, 0, 0}, 1}, {{1, 1, 0}, 2},      {{1, 1e-6, 0}, 2},
                 {{1, 1, 1e-6}, 3}, {{1, 1, 1}, 3}, {{1, 1e-6, 1e-6}, 3}};
    gsl_rng *random = hm_random_create(1, "span");
    for (size_t trial = 0; trial < 2000; trial++) {
        for (size_t i = 0; i < HM_COUNT(cases); i++) {
            int found =
                dimension_of(random, cases[i].sides, placements[trial % HM_COUNT(placements)]);
            assert_that(found == cases[i].dimension, "case %zu, trial %zu: %d", i, trial, found);
        }
    }
    gsl_rng_free(random);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_ulp_decides_the_side),
        cmocka_unit_test(the_filter_never_changes_a_sign),
        cmocka_unit_test(an_extent_is_the_box_its_diagonal_and_its_reach),
        cmocka_unit_test(rounding_adds_no_dimension_and_a_micrometre_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
