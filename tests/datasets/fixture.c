#include "tests/datasets/fixture.h"

#include "common/random.h"

void put_bytes(fixture *file, const void *bytes, size_t size) {
    assert_that(size <= sizeof file->bytes - file->size, "%s is too large", file->name);
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
}

void put_text(fixture *file, const char *format, ...) {
    char text[1000];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    put_bytes(file, text, strlen(text));
}

void put_whole(fixture *file, int64_t number, int size) {
    for (int i = 0; i < size; i++) {
        char byte = (char)((uint64_t)number >> 8 * (file->big_endian ? size - 1 - i : i));
        put_bytes(file, &byte, 1);
    }
}

void put_number(fixture *file, double number, hm_scalar type) {
    int32_t narrow;
    int64_t wide;
    memcpy(&narrow, &(float){(float)number}, sizeof narrow);
    memcpy(&wide, &number, sizeof wide);
    if (type.kind == HM_FLOATING)
        put_whole(file, type.size == sizeof narrow ? narrow : wide, type.size);
    else
        put_whole(file, (int64_t)number, type.size);
}

void assert_reads_as(const fixture *file, hm_body body) {
    hm_model model;
    hm_error error;
    assert_that(read_bytes(file->name, file->bytes, file->size, &model, &error) == HM_OK, "%s",
                error.message);
    assert_same_body(hm_model_body(&model), body);
    hm_model_free(&model);
}

static void assert_beginning_refused(const fixture *file, size_t size, const char *part) {
    hm_model model;
    hm_error error;
    assert_that(read_bytes(file->name, file->bytes, size, &model, &error) == HM_INVALID,
                "%zu bytes of %s are not refused", size, file->name);
    assert_contains(error.message, part);
}

void assert_fixture_refused(const fixture *file, const char *part) {
    assert_beginning_refused(file, file->size, part);
}

void assert_truncation_refused(const fixture *file) {
    for (size_t size = 0; size < file->size; size++)
        assert_beginning_refused(file, size, file->name);
}

void assert_survives_damage(const fixture *file) {
    gsl_rng *random = hm_random_create(1, file->name);
    char *bytes = hm_allocate(file->size, 1);
    for (int trial = 0; trial < 1000; trial++) {
        memcpy(bytes, file->bytes, file->size);
        // Low bits turn a header's digits into others; whole bytes make wild counts.
        for (int i = 0; i <= trial % 3; i++) {
            size_t at = gsl_rng_uniform_int(random, file->size);
            bytes[at] ^= (char)gsl_rng_uniform_int(random, trial % 2 ? 16 : 256);
        }
        size_t size = trial % 5 ? file->size : gsl_rng_uniform_int(random, file->size);
        hm_model model = {0};
        hm_error error;
        hm_status status = read_bytes(file->name, bytes, size, &model, &error);
        if (status != HM_OK) {
            assert_int_equal(status, HM_INVALID);
            assert_contains(error.message, file->name);
        }
        for (size_t i = 0; i < model.point_count; i++)
            assert_true(hm_finite(model.points[i]));
        hm_model_free(&model);
    }
    free(bytes);
    gsl_rng_free(random);
}
