/// What the tests of the data layer share.
#ifndef TESTS_DATASETS_SUPPORT_H
#define TESTS_DATASETS_SUPPORT_H

#include "common/memory.h"
#include "datasets/formats/format.h"
#include "tests/support/check.h"

#include <hullmark/vector.h>

/// Reads from an exact copy on the heap, so that a sanitizer sees any read past the end.
hm_status read_bytes(const char *name, const void *bytes, size_t size, hm_model *model,
                     hm_error *error);

/// Fails the test if the text is refused.
hm_model read_text(const char *name, const char *text);

/// Fails the test unless the text is refused with a message that has this part.
void assert_refused(const char *name, const char *text, const char *part);

/// Fails the test if the specification is refused.
HM_PRINTF(1, 2) hm_model generate(const char *format, ...);

/// Fails the test unless the two have the same arrays, bit for bit.
void assert_same_body(hm_body a, hm_body b);

/// Twice the triangle's area, along its normal.
hm_vec3 area_vector(const hm_model *model, size_t triangle);

#endif
