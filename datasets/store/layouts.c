#include "datasets/store/layouts.h"

#include "datasets/store/body.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    int rank; ///< 0 for anything but an array of one to three dimensions.
    hsize_t lengths[3];
    H5T_class_t class;
} shape;

static shape shape_of(hid_t object) {
    shape found = {0};
    if (H5Iget_type(object) != H5I_DATASET)
        return found;
    hid_t space = H5Dget_space(object), type = H5Dget_type(object);
    int rank = H5Sget_simple_extent_ndims(space);
    if (rank >= 1 && rank <= 3 && H5Sget_simple_extent_dims(space, found.lengths, NULL) >= 0)
        found.rank = rank;
    found.class = H5Tget_class(type);
    H5Sclose(space);
    H5Tclose(type);
    return found;
}

static bool is_number(H5T_class_t class) {
    return class == H5T_INTEGER || class == H5T_FLOAT;
}

static bool has_column(hid_t object, const char *name) {
    if (H5Iget_type(object) == H5I_GROUP)
        return H5Lexists(object, name, H5P_DEFAULT) > 0;
    hid_t type = H5Dget_type(object);
    bool found = H5Tget_member_index(type, name) >= 0;
    H5Tclose(type);
    return found;
}

/// The name of an axis's column, in the case that the object has it; or NULL.
static const char *column_name(hid_t object, int axis) {
    static const char *const names[3][2] = {{"x", "X"}, {"y", "Y"}, {"z", "Z"}};
    for (int upper = 0; upper < 2; upper++)
        if (has_column(object, names[axis][upper]))
            return names[axis][upper];
    return NULL;
}

hm_layout hm_layout_of(hid_t object, size_t *body_count) {
    shape array = shape_of(object);
    *body_count = 1;
    if (is_number(array.class) && array.rank == 2 && array.lengths[1] == 3)
        return HM_LAYOUT_TABLE;
    if (is_number(array.class) && array.rank == 3 && array.lengths[2] == 3) {
        *body_count = array.lengths[0];
        return HM_LAYOUT_STACK;
    }
    bool has_parts = H5Iget_type(object) == H5I_GROUP || array.class == H5T_COMPOUND;
    // Without z, a pair named x and y is as likely to be samples and their classes.
    return has_parts && column_name(object, 0) && column_name(object, 1) && column_name(object, 2)
               ? HM_LAYOUT_COLUMNS
               : HM_LAYOUT_NONE;
}

static hm_status allocate_points(hsize_t count, hm_model *model, hm_error *error) {
    model->points = calloc(count ? count : 1, sizeof *model->points);
    model->point_count = count;
    return model->points ? HM_OK : HM_FAIL_MEMORY(error);
}

static hm_status check_count(hid_t array, const char *name, double count, hm_error *error) {
    if (count < 1 || count > HM_MOST_POINTS)
        return HM_FAIL(error, HM_INVALID, "'%s' has %.0f points; store from 1 to a billion", name,
                       count);
    return hm_store_check_expansion(array, name, error);
}

static hm_status split_stack(const hm_model *all, size_t count, hm_model *models, hm_error *error) {
    size_t each = all->point_count / count;
    for (size_t i = 0; i < count; i++) {
        HM_TRY(allocate_points(each, &models[i], error));
        memcpy(models[i].points, all->points + i * each, each * sizeof *all->points);
        HM_TRY(hm_model_drop_non_finite(&models[i], error));
    }
    return HM_OK;
}

hm_status hm_layout_read_stack(hid_t array, size_t first, size_t count, hm_model *models,
                               hm_error *error) {
    hsize_t lengths[3] = {count, shape_of(array).lengths[1], 3};
    hm_model all = {0};
    HM_TRY(check_count(array, "points", (double)count * (double)lengths[1], error));
    HM_TRY(allocate_points(count * lengths[1], &all, error));
    hid_t from = H5Dget_space(array), to = H5Screate_simple(3, lengths, NULL);
    H5Sselect_hyperslab(from, H5S_SELECT_SET, (hsize_t[]){first, 0, 0}, NULL, lengths, NULL);
    hm_status status = H5Dread(array, H5T_NATIVE_DOUBLE, to, from, H5P_DEFAULT, all.points) >= 0
                           ? split_stack(&all, count, models, error)
                           : hm_store_fail_unreadable("points", error);
    H5Sclose(from);
    H5Sclose(to);
    free(all.points);
    return status;
}

/// Reads one coordinate of every point: from an array of numbers, or one member of a compound.
static hm_status read_column(hid_t array, const char *name, int axis, hm_model *model,
                             hm_error *error) {
    shape column = shape_of(array);
    bool is_list = column.rank == 1 || (column.rank == 2 && column.lengths[1] == 1);
    if (!is_list || (!is_number(column.class) && column.class != H5T_COMPOUND) ||
        (model->points && column.lengths[0] != model->point_count))
        return HM_FAIL(error, HM_INVALID,
                       "'%s' is no list with a number for each point; store x, y and z as lists "
                       "of one length",
                       name);
    HM_TRY(check_count(array, name, (double)column.lengths[0], error));
    if (!model->points)
        HM_TRY(allocate_points(column.lengths[0], model, error));

    double *values = calloc(model->point_count, sizeof *values);
    if (!values)
        return HM_FAIL_MEMORY(error);
    hid_t member = H5Tcreate(H5T_COMPOUND, sizeof *values);
    H5Tinsert(member, name, 0, H5T_NATIVE_DOUBLE);
    bool is_member = column.class == H5T_COMPOUND && has_column(array, name);
    bool read = H5Dread(array, is_member ? member : H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL,
                        H5P_DEFAULT, values) >= 0;
    for (size_t i = 0; read && i < model->point_count; i++) {
        hm_vec3 *point = &model->points[i];
        *(axis == 0 ? &point->x : axis == 1 ? &point->y : &point->z) = values[i];
    }
    H5Tclose(member);
    free(values);
    return read ? HM_OK : hm_store_fail_unreadable(name, error);
}

hm_status hm_layout_read_columns(hid_t object, hm_model *model, hm_error *error) {
    for (int axis = 0; axis < 3; axis++) {
        const char *name = column_name(object, axis);
        hid_t array = H5Oopen(object, H5Iget_type(object) == H5I_GROUP ? name : ".", H5P_DEFAULT);
        hm_status status = read_column(array, name, axis, model, error);
        H5Oclose(array);
        HM_TRY(status);
    }
    return hm_model_drop_non_finite(model, error);
}
