#include "datasets/store/body.h"

#include "datasets/edges.h"
#include "datasets/store/arrays.h"
#include "datasets/store/attributes.h"

#include <stdlib.h>

/// What an array must look like, and what it becomes in memory.
typedef struct {
    const char *name, *form;
    hsize_t least_columns, columns; ///< Missing columns are filled with zeros.
    hsize_t least_rows, most_rows;
    hid_t type;
} array_rule;

/// Gives the rows and columns of a list or a table, or false for any other shape.
static bool measure(hid_t array, hsize_t shape[2]) {
    hid_t space = H5Dget_space(array);
    int rank = H5Sget_simple_extent_ndims(space);
    shape[1] = 1;
    bool measured = (rank == 1 || rank == 2) && H5Sget_simple_extent_dims(space, shape, NULL) >= 0;
    H5Sclose(space);
    return measured;
}

static hm_status check(hid_t array, const array_rule *rule, hsize_t shape[2], hm_error *error) {
    hid_t type = H5Dget_type(array);
    H5T_class_t class = H5Tget_class(type);
    H5Tclose(type);
    if ((class != H5T_INTEGER && class != H5T_FLOAT && class != H5T_ENUM) || !measure(array, shape))
        return HM_FAIL(error, HM_INVALID, "'%s' is no list or table of numbers; store it as %s",
                       rule->name, rule->form);
    if (shape[0] == 0 && rule->least_rows == 0)
        return HM_OK;
    if (shape[0] < rule->least_rows || shape[0] > rule->most_rows ||
        shape[1] < rule->least_columns || shape[1] > rule->columns)
        return HM_FAIL(error, HM_INVALID, "'%s' is %llu by %llu; store it as %s", rule->name,
                       (unsigned long long)shape[0], (unsigned long long)shape[1], rule->form);
    return hm_array_check_expansion(array, rule->name, error);
}

/// Stops a conversion that HDF5 would otherwise clamp or truncate.
static H5T_conv_ret_t refuse_loss(H5T_conv_except_t kind, hid_t from, hid_t to, void *source,
                                  void *target, void *lossy) {
    (void)kind, (void)from, (void)to, (void)source, (void)target;
    *(bool *)lossy = true;
    return H5T_CONV_ABORT;
}

static hm_status transfer(hid_t array, const array_rule *rule, const hsize_t shape[2], void *data,
                          hm_error *error) {
    hid_t space = H5S_ALL, options = H5Pcreate(H5P_DATASET_XFER);
    if (shape[1] < rule->columns) {
        space = H5Screate_simple(2, (hsize_t[]){shape[0], rule->columns}, NULL);
        H5Sselect_hyperslab(space, H5S_SELECT_SET, (hsize_t[]){0, 0}, NULL, shape, NULL);
    }
    bool lossy = false;
    if (H5Tget_class(rule->type) == H5T_INTEGER)
        H5Pset_type_conv_cb(options, refuse_loss, &lossy);
    bool read = H5Dread(array, rule->type, space, H5S_ALL, options, data) >= 0;
    H5Pclose(options);
    H5Sclose(space);
    if (lossy)
        return HM_FAIL(error, HM_INVALID,
                       "'%s' holds a fraction, or a number out of range; store it as %s",
                       rule->name, rule->form);
    return read ? HM_OK : hm_array_fail_unreadable(rule->name, error);
}

typedef struct {
    void *data; ///< From malloc(), even after a failure.
    size_t rows;
    hm_status status;
} table;

/// Reads the array at `path`, or gives an empty table if there is none.
static table read_table(hid_t parent, const char *path, array_rule rule, hm_error *error) {
    table result = {0};
    if (*path != '.' && H5Lexists(parent, path, H5P_DEFAULT) == 0)
        return result;
    hid_t array = H5Oopen(parent, path, H5P_DEFAULT);
    hsize_t shape[2] = {0};
    result.status = check(array, &rule, shape, error);
    if (result.status == HM_OK && shape[0] > 0) {
        result.rows = shape[0];
        result.data = calloc(shape[0] * rule.columns, H5Tget_size(rule.type));
        result.status =
            result.data ? transfer(array, &rule, shape, result.data, error) : HM_FAIL_MEMORY(error);
    }
    H5Oclose(array);
    return result;
}

static hm_status read_points(hid_t parent, const char *path, hm_model *model, hm_error *error) {
    array_rule rule = {"points",
                       "N by 3 or N by 2, with N from 1 to a billion",
                       .least_columns = 2,
                       .columns = 3,
                       .least_rows = 1,
                       .most_rows = HM_MOST_POINTS,
                       .type = H5T_NATIVE_DOUBLE};
    table points = read_table(parent, path, rule, error);
    model->points = points.data;
    model->point_count = points.rows;
    return points.status;
}

static hm_status read_triangles(hid_t group, hm_model *model, hm_error *error) {
    array_rule rule = {"triangles",
                       "M by 3 indices of points, counted from 0",
                       .least_columns = 3,
                       .columns = 3,
                       .most_rows = HM_MOST_TRIANGLES,
                       .type = H5T_NATIVE_UINT32};
    table triangles = read_table(group, rule.name, rule, error);
    model->triangles = triangles.data;
    model->triangle_count = triangles.rows;
    HM_TRY(triangles.status);
    for (uint32_t edge = 0; edge < 3 * triangles.rows; edge++) {
        uint32_t index = hm_edge_start(model->triangles, edge);
        if (index >= model->point_count)
            return HM_FAIL(error, HM_INVALID,
                           "row %u of 'triangles' names point %u, but there are only %zu; count "
                           "the points from 0",
                           edge / 3, index, model->point_count);
    }
    return HM_OK;
}

static hm_status read_labels_and_values(hid_t group, hm_model *model, hm_error *error) {
    array_rule rule = {"labels",
                       "one 32-bit integer for each point",
                       .least_columns = 1,
                       .columns = 1,
                       .least_rows = model->point_count,
                       .most_rows = model->point_count,
                       .type = H5T_NATIVE_INT32};
    table labels = read_table(group, rule.name, rule, error);
    model->labels = labels.data;
    HM_TRY(labels.status);

    rule.name = "values";
    rule.form = "one number for each point";
    rule.type = H5T_NATIVE_DOUBLE;
    table values = read_table(group, rule.name, rule, error);
    model->values = values.data;
    return values.status;
}

/// Other programs may have a `link` of their own, so it counts only beside a `link_frame`.
static hm_status read_link(hid_t group, hm_model *model, hm_error *error) {
    if (H5Aexists(group, "link_frame") <= 0 || !(model->link = hm_attribute_text(group, "link")))
        return HM_OK;
    if (!hm_attribute_pose(group, "link_frame", &model->link_frame))
        return HM_FAIL(error, HM_INVALID,
                       "'link_frame' is no rigid motion; store it as a 4 by 4 matrix with the "
                       "translation in its last column");
    return HM_OK;
}

hm_status hm_store_read_body(hid_t object, hm_model *model, hm_error *error) {
    if (H5Iget_type(object) == H5I_DATASET) {
        HM_TRY(read_points(object, ".", model, error));
    } else {
        HM_TRY(read_points(object, "points", model, error));
        HM_TRY(read_triangles(object, model, error));
        HM_TRY(read_labels_and_values(object, model, error));
        HM_TRY(read_link(object, model, error));
    }
    return hm_model_drop_non_finite(model, error);
}
