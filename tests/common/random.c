#include "common/random.h"
#include "tests/support/check.h"

#include <hullmark/vector.h>

enum { SAMPLES = 40000 };

static double first_draw(uint32_t seed, const char *purpose) {
    gsl_rng *random = hm_random_create(seed, purpose);
    double draw = hm_random_between(random, 0, 1);
    gsl_rng_free(random);
    return draw;
}

/// The C++ standard requires this of the 10,000th output of MT19937 with the seed 5489.
TEST(the_generator_is_the_standard_one) {
    gsl_rng *random = hm_random_create(5489, "");
    for (int i = 1; i < 10000; i++)
        gsl_rng_get(random);
    assert_int_equal(gsl_rng_get(random), 4123659995);
    gsl_rng_free(random);
}

TEST(seed_and_purpose_each_change_the_sequence) {
    assert_true(first_draw(1, "a") == first_draw(1, "a"));
    assert_true(first_draw(1, "a") != first_draw(1, "b"));
    assert_true(first_draw(1, "a") != first_draw(0x80000001, "a"));
}

/// An eighth of a ball is within half its radius, and height is uniform on a sphere.
TEST(points_are_uniform) {
    gsl_rng *random = hm_random_create(1, "points");
    double inner = 0, cap = 0;
    for (int i = 0; i < SAMPLES; i++) {
        inner += hm_length(hm_random_in_ball(random)) < 0.5;
        hm_vec3 direction = hm_random_direction(random);
        assert_near(hm_length(direction), 1, 1e-15);
        cap += direction.z > 0.8;
    }
    assert_near(inner / SAMPLES, 0.125, 0.007);
    assert_near(cap / SAMPLES, 0.1, 0.007);
    gsl_rng_free(random);
}

/// The trace of a uniform rotation has a mean of 0 and a mean square of 1.
TEST(rotations_are_rigid_and_uniform) {
    gsl_rng *random = hm_random_create(1, "rotations");
    double sum = 0, squares = 0;
    for (int i = 0; i < SAMPLES; i++) {
        hm_vec3 rows[3];
        hm_random_rotation(random, rows);
        assert_near(hm_dot(rows[0], rows[1]), 0, 1e-15);
        assert_near(hm_dot(hm_cross(rows[0], rows[1]), rows[2]), 1, 1e-14);
        double trace = rows[0].x + rows[1].y + rows[2].z;
        sum += trace;
        squares += trace * trace;
    }
    assert_near(sum / SAMPLES, 0, 0.02);
    assert_near(squares / SAMPLES, 1, 0.03);
    gsl_rng_free(random);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_generator_is_the_standard_one),
        cmocka_unit_test(seed_and_purpose_each_change_the_sequence),
        cmocka_unit_test(points_are_uniform),
        cmocka_unit_test(rotations_are_rigid_and_uniform),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
