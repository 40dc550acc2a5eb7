#include "algorithms/core/predicates.h"

#include "harness/oracle/exact.h"
#include "tests/algorithms/bodies.h"

#include <float.h>

static int check_against_rationals(const hm_vec3 p[4]) {
    int expected = hm_oracle_side_slowly(p[0], p[1], p[2], p[3]);
    bool agree = hm_orientation(p[0], p[1], p[2], p[3]) == expected &&
                 hm_orientation(p[1], p[2], p[3], p[0]) == -expected &&
                 hm_orientation(p[3], p[2], p[1], p[0]) == expected;
    for (int i = 0; i < 4 && !agree; i++)
        print_error("%a %a %a\n", p[i].x, p[i].y, p[i].z);
    assert_that(agree, "the orientation of these points is %d", expected);
    return expected;
}

TEST(counter_clockwise_from_above_is_positive) {
    hm_vec3 origin = {0, 0, 0}, x = {1, 0, 0}, y = {0, 1, 0};
    assert_int_equal(hm_orientation(origin, x, y, (hm_vec3){5, 5, DBL_TRUE_MIN}), 1);
    assert_int_equal(hm_orientation(origin, x, y, (hm_vec3){5, 5, -DBL_MAX}), -1);
    assert_int_equal(hm_orientation(origin, x, y, (hm_vec3){5, 5, -0.0}), 0);
}

static void check_runs_of_four(const cloud *body) {
    for (size_t i = 0; i + 4 <= body->count; i++)
        check_against_rationals(body->data + i);
}

TEST(orientation_is_exact_on_hard_bodies) {
    for (size_t count = 200; count < 200 + PLACEMENTS; count++)
        for_each_kind(count, check_runs_of_four);
}

TEST(orientation_is_exact_near_a_plane_at_every_scale) {
    static const char *const kinds[] = {"tilted plane", "slanted grid", "tilted line"};
    gsl_rng *random = hm_random_create(1, "scales");
    size_t signs[3] = {0};
    for (uint32_t seed = 0; seed < seeds(10000); seed++) {
        cloud body = hard_body(kind_named(kinds[seed % 3]), 4, seed * PLACEMENTS);
        double scales[3];
        for (int axis = 0; axis < 3; axis++) {
            double own = ldexp(1, (int)gsl_rng_uniform_int(random, 2097) - 1074);
            scales[axis] = axis == 0 || seed % 2 ? own : scales[0];
        }
        for (int i = 0; i < 4; i++)
            body.data[i] = hm_multiply(body.data[i], (hm_vec3){scales[0], scales[1], scales[2]});
        signs[check_against_rationals(body.data) + 1]++;
        free(body.data);
    }
    assert_true(signs[0] > 1000 && signs[1] > 1000 && signs[2] > 1000);
    gsl_rng_free(random);
}

TEST(orientation_is_exact_where_products_overflow_or_underflow) {
    static const double sizes[] = {0,     DBL_TRUE_MIN, 3 * DBL_TRUE_MIN, DBL_MIN, 1e-160, 1e-108,
                                   1,     1 + 0x1p-52,  1 - 0x1p-53,      1e103,   1e154,  2e154,
                                   1e300, DBL_MAX / 2,  DBL_MAX};
    gsl_rng *random = hm_random_create(1, "extremes");
    for (uint32_t seed = 0; seed < seeds(20000); seed++) {
        // Drawing from a few neighbouring sizes makes terms that cancel.
        size_t first = seed % HM_COUNT(sizes), width = 1 + seed / HM_COUNT(sizes) % HM_COUNT(sizes);
        double c[12];
        for (int i = 0; i < 12; i++) {
            c[i] = sizes[(first + gsl_rng_uniform_int(random, width)) % HM_COUNT(sizes)];
            c[i] *= gsl_rng_uniform_int(random, 2) ? 1 : -1;
        }
        check_against_rationals((hm_vec3[]){
            {c[0], c[1], c[2]}, {c[3], c[4], c[5]}, {c[6], c[7], c[8]}, {c[9], c[10], c[11]}});
    }
    gsl_rng_free(random);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counter_clockwise_from_above_is_positive),
        cmocka_unit_test(orientation_is_exact_on_hard_bodies),
        cmocka_unit_test(orientation_is_exact_near_a_plane_at_every_scale),
        cmocka_unit_test(orientation_is_exact_where_products_overflow_or_underflow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
