#ifndef TESTS_COMMON_OWNED_H
#define TESTS_COMMON_OWNED_H

#include "tests/support/check.h"

/// Compares a string from malloc(), and frees it.
#define assert_owned_equal(call, expected)                                                         \
    do {                                                                                           \
        char *owned = (call);                                                                      \
        assert_string_equal(owned, expected);                                                      \
        free(owned);                                                                               \
    } while (0)

#endif
