/// Binary files that tests put together in memory, and what every reader must do with them.
#ifndef TESTS_DATASETS_FIXTURE_H
#define TESTS_DATASETS_FIXTURE_H

#include "datasets/formats/binary.h"
#include "tests/datasets/support.h"

typedef struct {
    const char *name;
    bool big_endian;
    size_t size; ///< Where the next bytes go.
    char bytes[1 << 16];
} fixture;

void put_bytes(fixture *file, const void *bytes, size_t size);

HM_PRINTF(2, 3) void put_text(fixture *file, const char *format, ...);

void put_whole(fixture *file, int64_t number, int size);

/// Takes any type but a float of two bytes.
void put_number(fixture *file, double number, hm_scalar type);

void assert_reads_as(const fixture *file, hm_body body);

void assert_fixture_refused(const fixture *file, const char *part);

/// Fails the test unless every shorter copy is refused by name.
void assert_truncation_refused(const fixture *file);

/// Fails the test unless copies with bytes changed are each refused by name, or give a valid cloud.
void assert_survives_damage(const fixture *file);

#endif
