#include "datasets/store/layouts.h"

#include "common/memory.h"
#include "datasets/formats/builder.h"
#include "datasets/store/column.h"

#include <stdlib.h>
#include <string.h>

/// ShapeNet's files keep a class for each body as `label`, and one for each point under these.
#define PART_NAMES "pid seg label_seg"

static const char *const axis_names[3] = {"x", "y", "z"};

static bool has_column(hid_t holder, const char *name) {
    hm_store_column column = hm_store_column_open(holder, name);
    bool found = column.name;
    hm_store_column_close(&column);
    return found;
}

hm_layout hm_layout_of(hid_t object, size_t *body_count) {
    hm_array_shape array = hm_array_shape_of(object);
    bool has_numbers = array.class == H5T_INTEGER || array.class == H5T_FLOAT;
    *body_count = 1;
    if (has_numbers && array.rank == 2 && array.lengths[1] == 3)
        return HM_LAYOUT_TABLE;
    if (has_numbers && array.rank == 3 && array.lengths[2] == 3) {
        *body_count = array.lengths[0];
        return HM_LAYOUT_STACK;
    }
    // Without z, a pair named x and y is as likely to be samples and their classes.
    for (int axis = 0; axis < 3; axis++)
        if (!has_column(object, axis_names[axis]))
            return HM_LAYOUT_NONE;
    return HM_LAYOUT_COLUMNS;
}

/// The points in hand: `count` of an array's `rows`, from `first` on, with `width` points in each.
typedef struct {
    hsize_t rows, width;
    size_t first, count;
} stretch;

/// Leaves the numbers NULL unless a column of one of these names has one for each point.
static hm_status read_beside(hid_t holder, const char *names, stretch part, double **numbers,
                             hm_error *error) {
    hm_store_column column = hm_store_column_open(holder, names);
    hm_status status = hm_store_column_is(&column, part.rows, part.width)
                           ? hm_store_column_read(&column, part.first, part.count, numbers, error)
                           : HM_OK;
    hm_store_column_close(&column);
    return status;
}

static bool is_label(double number) {
    return number >= INT32_MIN && number <= INT32_MAX && number == (int32_t)number;
}

/// As in other formats, numbers are labels only if all are 32-bit integers.
static hm_status keep_labels(const double *numbers, hm_model *model, hm_error *error) {
    int32_t *labels = calloc(model->point_count, sizeof *labels);
    if (!labels)
        return HM_FAIL_MEMORY(error);
    size_t i = 0;
    for (; i < model->point_count && is_label(numbers[i]); i++)
        labels[i] = (int32_t)numbers[i];
    if (i == model->point_count)
        model->labels = labels;
    else
        free(labels);
    return HM_OK;
}

static hm_status read_labels_and_values(hid_t holder, stretch part, hm_model *model,
                                        hm_error *error) {
    double *labels = NULL;
    hm_status status = read_beside(holder, HM_LABEL_NAMES, part, &labels, error);
    if (status == HM_OK && !labels)
        status = read_beside(holder, PART_NAMES, part, &labels, error);
    if (status == HM_OK && labels)
        status = keep_labels(labels, model, error);
    free(labels);
    HM_TRY(status);
    return read_beside(holder, HM_VALUE_NAMES, part, &model->values, error);
}

static hm_status allocate_points(hid_t array, const char *name, stretch part, hm_model *model,
                                 hm_error *error) {
    double count = (double)part.count * (double)part.width;
    if (count < 1 || count > HM_MOST_POINTS)
        return HM_FAIL(error, HM_INVALID, "'%s' has %.0f points; store from 1 to a billion", name,
                       count);
    HM_TRY(hm_array_check_expansion(array, name, error));
    model->point_count = (size_t)count;
    model->points = calloc(model->point_count, sizeof *model->points);
    return model->points ? HM_OK : HM_FAIL_MEMORY(error);
}

static hm_status read_triples(hid_t group, hid_t array, stretch part, hm_model *model,
                              hm_error *error) {
    HM_TRY(allocate_points(array, "points", part, model, error));
    HM_TRY(hm_array_read_rows(array, "points", NULL, part.first, part.count,
                              (double *)model->points, error));
    return read_labels_and_values(group, part, model, error);
}

hm_status hm_layout_read_table(hid_t group, hid_t array, hm_model *model, hm_error *error) {
    hsize_t rows = hm_array_shape_of(array).lengths[0];
    HM_TRY(read_triples(group, array, (stretch){rows, 1, 0, rows}, model, error));
    return hm_model_drop_non_finite(model, error);
}

/// A copy of one of the array's equal parts; NULL if there is no array, or no memory.
static void *copy_part(const void *array, size_t index, size_t size) {
    void *copy = array ? malloc(size) : NULL;
    return copy ? memcpy(copy, (const char *)array + index * size, size) : NULL;
}

static hm_status take_layer(const hm_model *all, size_t index, size_t count, hm_model *model,
                            hm_error *error) {
    model->point_count = count;
    model->points = copy_part(all->points, index, count * sizeof *all->points);
    model->labels = copy_part(all->labels, index, count * sizeof *all->labels);
    model->values = copy_part(all->values, index, count * sizeof *all->values);
    if (!model->points || (all->labels && !model->labels) || (all->values && !model->values))
        return HM_FAIL_MEMORY(error);
    return hm_model_drop_non_finite(model, error);
}

hm_status hm_layout_read_stack(hid_t group, hid_t array, size_t first, size_t count,
                               hm_dataset *dataset, hm_error *error) {
    hm_array_shape shape = hm_array_shape_of(array);
    stretch part = {shape.lengths[0], shape.lengths[1], first, count};
    hm_model all = {0};
    hm_status status = read_triples(group, array, part, &all, error);
    for (size_t i = 0; status == HM_OK && i < count; i++)
        status = take_layer(&all, i, part.width, HM_APPEND(dataset->models, dataset->count), error);
    hm_model_free(&all);
    return status;
}

/// The first axis settles how many points there are.
static hm_status read_axis(const hm_store_column *column, int axis, hm_model *model,
                           hm_error *error) {
    size_t rows = axis == 0 ? column->shape.lengths[0] : model->point_count;
    if (!hm_store_column_is(column, rows, 1))
        return HM_FAIL(error, HM_INVALID,
                       "'%s' is no list with a number for each point; store x, y and z as lists "
                       "of one length",
                       axis_names[axis]);
    if (axis == 0)
        HM_TRY(allocate_points(column->array, column->name, (stretch){rows, 1, 0, rows}, model,
                               error));
    double *numbers;
    hm_status status = hm_store_column_read(column, 0, rows, &numbers, error);
    for (size_t i = 0; status == HM_OK && i < rows; i++) {
        hm_vec3 *point = &model->points[i];
        *(axis == 0 ? &point->x : axis == 1 ? &point->y : &point->z) = numbers[i];
    }
    free(numbers);
    return status;
}

hm_status hm_layout_read_columns(hid_t object, hm_model *model, hm_error *error) {
    for (int axis = 0; axis < 3; axis++) {
        hm_store_column column = hm_store_column_open(object, axis_names[axis]);
        hm_status status = read_axis(&column, axis, model, error);
        hm_store_column_close(&column);
        HM_TRY(status);
    }
    stretch all = {model->point_count, 1, 0, model->point_count};
    HM_TRY(read_labels_and_values(object, all, model, error));
    return hm_model_drop_non_finite(model, error);
}
