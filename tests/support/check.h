/// cmocka, with the assertions that geometry needs.
#ifndef TESTS_SUPPORT_CHECK_H
#define TESTS_SUPPORT_CHECK_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

/// Opens a test that needs no fixture.
#define TEST(name) static void name(__attribute__((unused)) void **state)

/// Fails unless the condition holds. Unlike cmocka's own, analysers can see that it stops.
#define assert_that(condition, ...)                                                                \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg(__VA_ARGS__);                                                                 \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

#define assert_ok(call) assert_that((call) == HM_OK, "%s failed", #call)

#define assert_near(actual, expected, tolerance)                                                   \
    assert_that(fabs((double)(actual) - (double)(expected)) <= (tolerance),                        \
                "%s is %.17g, not %.17g", #actual, (double)(actual), (double)(expected))

#define assert_contains(text, part)                                                                \
    assert_that(strstr(text, part), "'%s' is missing from: %s", part, text)

#endif
