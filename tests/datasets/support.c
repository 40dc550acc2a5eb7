#include "tests/datasets/support.h"

#include "datasets/generators/generator.h"

hm_status read_bytes(const char *name, const void *bytes, size_t size, hm_model *model,
                     hm_error *error) {
    char *copy = memcpy(hm_allocate(size, 1), bytes, size);
    hm_status status = hm_file_read(&(hm_file){name, copy, size}, model, error);
    free(copy);
    return status;
}

hm_model read_text(const char *name, const char *text) {
    hm_model model;
    hm_error error;
    assert_that(read_bytes(name, text, strlen(text), &model, &error) == HM_OK, "%s in:\n%s",
                error.message, text);
    return model;
}

void assert_refused(const char *name, const char *text, const char *part) {
    hm_model model;
    hm_error error;
    assert_that(read_bytes(name, text, strlen(text), &model, &error) == HM_INVALID,
                "not refused:\n%s", text);
    assert_contains(error.message, part);
}

hm_model generate(const char *format, ...) {
    char specification[200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(specification, sizeof specification, format, arguments);
    va_end(arguments);
    hm_model model;
    hm_error error;
    assert_that(hm_generate(specification, &model, &error) == HM_OK, "%s: %s", specification,
                error.message);
    return model;
}

static void assert_same_array(const void *a, const void *b, size_t size) {
    assert_that(!a == !b, "only one body has the array");
    if (a)
        assert_memory_equal(a, b, size);
}

void assert_same_body(hm_body a, hm_body b) {
    assert_int_equal(a.points.count, b.points.count);
    assert_int_equal(a.triangle_count, b.triangle_count);
    assert_same_array(a.points.data, b.points.data, a.points.count * sizeof *a.points.data);
    assert_same_array(a.triangles, b.triangles, a.triangle_count * sizeof *a.triangles);
    assert_same_array(a.labels, b.labels, a.points.count * sizeof *a.labels);
    assert_same_array(a.values, b.values, a.points.count * sizeof *a.values);
}

hm_vec3 area_vector(const hm_model *model, size_t triangle) {
    const uint32_t *corner = model->triangles[triangle].corner;
    hm_vec3 a = model->points[corner[0]];
    return hm_cross(hm_sub(model->points[corner[1]], a), hm_sub(model->points[corner[2]], a));
}
