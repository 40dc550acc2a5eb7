/// The number parser, against the C library's.
#include "common/random.h"
#include "datasets/formats/number.h"
#include "tests/datasets/support.h"

static double parse(const char *text, char point) {
    double number;
    const char *end = text + strlen(text);
    assert_that(hm_read_number(text, end, point, &number) == end, "'%s' was not read", text);
    return number;
}

static void assert_rounds_as_strtod(const char *text) {
    double ours = parse(text, '.'), theirs = strtod(text, NULL);
    assert_that(memcmp(&ours, &theirs, sizeof ours) == 0, "%s is %a, not %a", text, ours, theirs);
}

TEST(hard_cases_are_correctly_rounded) {
    static const char *const texts[] = {
        "0",
        "-0",
        "-0.0e999999999999999999999",
        "+.5",
        "5.",
        "1e23",
        "9007199254740993",
        "9007199254740995",
        "4503599627370496.5",
        "4503599627370497.5",
        "4503599627370496.501",
        "9007199254740993.0000000000000000000001",
        "18446744073709551616",
        "4.9e-324",
        "2.4e-324",
        "2.2250738585072011e-308",
        "1.7976931348623157e308",
        "1e309",
        "0.000000000000000000000000001",
    };
    for (size_t i = 0; i < HM_COUNT(texts); i++)
        assert_rounds_as_strtod(texts[i]);
}

TEST(random_digits_are_correctly_rounded) {
    gsl_rng *random = hm_random_create(1, "digits");
    for (int trial = 0; trial < 200000; trial++) {
        char text[64], *at = text;
        unsigned long count = 1 + gsl_rng_uniform_int(random, 22);
        unsigned long point = gsl_rng_uniform_int(random, count);
        for (unsigned long i = 0; i < count; i++)
            at += sprintf(at, i == point ? ".%lu" : "%lu", gsl_rng_uniform_int(random, 10));
        sprintf(at, "e%d", (int)gsl_rng_uniform_int(random, 60) - 30);
        assert_rounds_as_strtod(text);
    }
    gsl_rng_free(random);
}

TEST(near_ties_are_correctly_rounded) {
    gsl_rng *random = hm_random_create(1, "ties");
    for (int trial = 0; trial < 50000; trial++) {
        double below = hm_random_between(random, 0, 1000);
        char text[64];
        sprintf(text, "%.18Le", ((long double)below + nextafter(below, INFINITY)) / 2);
        assert_rounds_as_strtod(text);
    }
    gsl_rng_free(random);
}

TEST(other_programs_spellings_are_understood) {
    assert_true(parse("-1,25", ',') == -1.25);
    assert_true(parse("1,25e300", ',') == 1.25e300);
    assert_true(parse("1.5D+02", '.') == 150);
    assert_true(parse("1.5d-300", '.') == 1.5e-300);
    assert_true(parse("-Infinity", '.') == -INFINITY);
    assert_true(isnan(parse("NaN", '.')) && isnan(parse("-nan(ind)", '.')));
    assert_true(isnan(parse("-1.#IND00", '.')));
}

TEST(words_are_not_numbers) {
    static const char *const texts[] = {"", "-", ".", "-.e1", "e5", "--1", "x1"};
    double number;
    for (size_t i = 0; i < HM_COUNT(texts); i++)
        assert_null(hm_read_number(texts[i], texts[i] + strlen(texts[i]), '.', &number));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hard_cases_are_correctly_rounded),
        cmocka_unit_test(random_digits_are_correctly_rounded),
        cmocka_unit_test(near_ties_are_correctly_rounded),
        cmocka_unit_test(other_programs_spellings_are_understood),
        cmocka_unit_test(words_are_not_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
