#include "common/parameters.h"
#include "common/memory.h"
#include "common/random.h"
#include "tests/common/owned.h"

enum { EPS, LEAF, K, MOTION, ORIGIN, COUNT = ORIGIN + 3 };

static const hm_parameter list[] = {
    [EPS] = {"eps", "", 0, 0, 10},
    [LEAF] = {"leaf", "", 8, 1, 64, .whole = true},
    [K] = {"k", "", 18, .choices = "6|18", .in_label = true},
    [MOTION] = {"motion", "", 0, .choices = "smooth|random"},
    [ORIGIN] = HM_VECTOR_PARAMETER("origin", "", 100),
    {0},
};

TEST(a_label_has_one_spelling) {
    static const char *const cases[][2] = {
        {"", ":k=18"},
        {":leaf=8.0:eps=-0", ":k=18"},
        {":motion=random:k=6:eps=1e-1", ":eps=0.1:k=6:motion=random"},
        {":origin=-0,1e-1,5.0", ":k=18:origin=0,0.1,5"},
        {":leaf=1:leaf=64", ":leaf=64:k=18"},
    };
    for (size_t i = 0; i < HM_COUNT(cases); i++) {
        double values[COUNT];
        assert_ok(hm_parameters_parse(list, cases[i][0], values, &(hm_error){""}));
        assert_owned_equal(hm_parameters_text(list, values, false), cases[i][1]);
    }
}

TEST(a_bad_value_is_told_the_good_ones) {
    static const char *const cases[][2] = {
        {":eps=10.1", "a number from 0 to 10"},
        {":eps", "a number from 0 to 10"},
        {":leaf=1.5", "a whole number from 1 to 64"},
        {":k=1", "one of 6|18"},
        {":motion=1", "one of smooth|random"},
        {":lief=2", "did you mean 'leaf'"},
        {":origin=1,2", "three numbers"},
        {":origin=1,2,3,", "three numbers"},
        {":origin=1,nan,3", "three numbers"},
        {":origin=1,2,101", "from -100 to 100"},
    };
    for (size_t i = 0; i < HM_COUNT(cases); i++) {
        double values[COUNT];
        hm_error error;
        assert_int_equal(hm_parameters_parse(list, cases[i][0], values, &error), HM_INVALID);
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(values_read_back_exactly) {
    gsl_rng *random = hm_random_create(1, "values");
    for (int trial = 0; trial < 1000; trial++) {
        double values[COUNT] = {
            ldexp(hm_random_between(random, 0, 10), -trial), 3, 6, 1, 0.1, 1.0 / 3, -7};
        double again[COUNT];
        char *text = hm_parameters_text(list, values, true);
        assert_ok(hm_parameters_parse(list, text, again, &(hm_error){""}));
        assert_memory_equal(values, again, sizeof values);
        free(text);
    }
    gsl_rng_free(random);
}

TEST(a_vector_is_unset_until_it_is_given) {
    double values[COUNT];
    hm_vec3 origin = {7, 7, 7};
    assert_ok(hm_parameters_parse(list, "", values, &(hm_error){""}));
    assert_false(hm_vector_if_set(&values[ORIGIN], &origin));
    assert_true(origin.x == 7);
    assert_owned_equal(hm_parameters_text(list, values, true), ":eps=0:leaf=8:k=18:motion=smooth");
    assert_ok(hm_parameters_assign(list, "origin=1,-2,3", values, &(hm_error){""}));
    assert_true(hm_vector_if_set(&values[ORIGIN], &origin));
    assert_true(origin.x == 1 && origin.y == -2 && origin.z == 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_label_has_one_spelling),
        cmocka_unit_test(a_bad_value_is_told_the_good_ones),
        cmocka_unit_test(values_read_back_exactly),
        cmocka_unit_test(a_vector_is_unset_until_it_is_given),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
