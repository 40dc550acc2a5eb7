/// Writes dataset files. HDF5 cannot recover from a failed write, and then crashes at exit, so it
/// only ever writes to memory that is known to be enough; the disk is our own business.
#include "common/files.h"
#include "common/text.h"
#include "datasets/store/attributes.h"
#include "datasets/store/store.h"

#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 64, FILE_OVERHEAD = 8 << 10, BODY_OVERHEAD = 8 << 10 };

static size_t length_of(const char *text) {
    return text ? strlen(text) : 0;
}

size_t hm_store_capacity(const hm_model *models, size_t count) {
    size_t capacity = FILE_OVERHEAD;
    for (const hm_model *model = models; model < models + count; model++) {
        size_t text = length_of(model->name) + length_of(model->source) +
                      length_of(model->license) + length_of(model->units) + length_of(model->link);
        size_t per_point = sizeof *model->points + (model->labels ? sizeof *model->labels : 0) +
                           (model->values ? sizeof *model->values : 0);
        // HDF5's heaps double as they grow, and may leave their old places empty.
        capacity += BODY_OVERHEAD + 4 * text + model->point_count * per_point +
                    model->triangle_count * sizeof *model->triangles;
    }
    return capacity;
}

static void *resize_image(void *old, size_t size, H5FD_file_image_op_t why, void *context) {
    (void)old, (void)why;
    hm_store_image *image = context;
    if (size > image->capacity)
        return NULL;
    image->size = size;
    return image->bytes;
}

static herr_t keep_image(void *bytes, H5FD_file_image_op_t why, void *context) {
    (void)bytes, (void)why, (void)context;
    return 0;
}

static void *share_context(void *context) {
    return context;
}

static herr_t keep_context(void *context) {
    (void)context;
    return 0;
}

/// Creation properties without time stamps, so that the same bodies give the same bytes.
static hid_t timeless(hid_t class) {
    hid_t properties = H5Pcreate(class);
    H5Pset_obj_track_times(properties, false);
    return properties;
}

static hid_t create_file(hm_store_image *image) {
    H5FD_file_image_callbacks_t callbacks = {
        .image_realloc = resize_image,
        .image_free = keep_image,
        .udata_copy = share_context,
        .udata_free = keep_context,
        .udata = image,
    };
    hid_t access = H5Pcreate(H5P_FILE_ACCESS), creation = timeless(H5P_FILE_CREATE);
    H5Pset_fapl_core(access, ALIGNMENT, false);
    H5Pset_file_image_callbacks(access, &callbacks);
    H5Pset_alignment(access, 1, ALIGNMENT);
    H5Pset_link_creation_order(creation, H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED);
    // HDF5 would first read any file of this name, so it is one that cannot exist.
    hid_t file = H5Fcreate("/dev/null/image", H5F_ACC_TRUNC, creation, access);
    H5Pclose(creation);
    H5Pclose(access);
    return file;
}

/// A body from a dataset keeps its group's name. Namesakes are numbered.
static char *free_group_name(hid_t file, const char *model_name) {
    const char *group = strstr(model_name, ":/");
    char *stem = hm_printable(group && group[2] ? group + 2 : model_name);
    for (char *slash = stem; (slash = strchr(slash, '/'));)
        *slash = '_';
    char *name = hm_copy_text(stem);
    for (size_t number = 2; H5Lexists(file, name, H5P_DEFAULT) > 0; number++) {
        free(name);
        name = hm_format("%s-%zu", stem, number);
    }
    free(stem);
    return name;
}

static hid_t create_group(hid_t file, const char *model_name) {
    char *name = free_group_name(file, model_name);
    hid_t link = H5Pcreate(H5P_LINK_CREATE), creation = timeless(H5P_GROUP_CREATE);
    H5Pset_char_encoding(link, H5T_CSET_UTF8);
    hid_t group = H5Gcreate2(file, name, link, creation, H5P_DEFAULT);
    H5Pclose(creation);
    H5Pclose(link);
    free(name);
    return group;
}

static bool write_array(hid_t group, const char *name, hid_t type, const void *data, size_t rows,
                        size_t columns, size_t *offset) {
    *offset = 0;
    if (!data)
        return true;
    hid_t space = H5Screate_simple(columns > 1 ? 2 : 1, (hsize_t[]){rows, columns}, NULL);
    hid_t creation = timeless(H5P_DATASET_CREATE);
    hid_t array = H5Dcreate2(group, name, type, space, H5P_DEFAULT, creation, H5P_DEFAULT);
    bool written = H5Dwrite(array, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, data) >= 0;
    *offset = H5Dget_offset(array);
    H5Dclose(array);
    H5Pclose(creation);
    H5Sclose(space);
    return written;
}

static bool write_body(hid_t file, const hm_model *model, hm_store_offsets *at) {
    hid_t group = create_group(file, model->name);
    size_t count = model->point_count;
    bool written =
        hm_attribute_set_text(group, "source", model->source) &&
        hm_attribute_set_text(group, "license", model->license) &&
        hm_attribute_set_text(group, "units", model->units) &&
        hm_attribute_set_text(group, "link", model->link) &&
        (!model->link || hm_attribute_set_pose(group, "link_frame", &model->link_frame)) &&
        write_array(group, "points", H5T_NATIVE_DOUBLE, model->points, count, 3, &at->points) &&
        write_array(group, "triangles", H5T_NATIVE_UINT32, model->triangles, model->triangle_count,
                    3, &at->triangles) &&
        write_array(group, "labels", H5T_NATIVE_INT32, model->labels, count, 1, &at->labels) &&
        write_array(group, "values", H5T_NATIVE_DOUBLE, model->values, count, 1, &at->values);
    H5Gclose(group);
    return written;
}

hm_status hm_store_build(const hm_model *models, size_t count, hm_store_image *image,
                         hm_store_offsets *offsets, hm_error *error) {
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
    hid_t file = create_file(image);
    bool written = hm_attribute_set_text(file, "format", HM_STORE_FORMAT) &&
                   hm_attribute_set_integer(file, "version", HM_STORE_VERSION);
    hm_store_offsets unwanted;
    for (size_t i = 0; written && i < count; i++)
        written = write_body(file, &models[i], offsets ? &offsets[i] : &unwanted);
    // Flushing, unlike closing, stretches the image to the length that its superblock states.
    written = H5Fflush(file, H5F_SCOPE_LOCAL) >= 0 && written;
    return H5Fclose(file) >= 0 && written ? HM_OK : HM_FAIL_MEMORY(error);
}

static hm_status save(const char *path, const hm_store_image *image, hm_error *error) {
    hm_output output;
    HM_TRY(hm_output_open(&output, path, error));
    fwrite(image->bytes, 1, image->size, output.stream);
    return hm_output_commit(&output, error);
}

hm_status hm_store_write(const char *path, const hm_dataset *dataset, hm_error *error) {
    hm_store_image image = {.capacity = hm_store_capacity(dataset->models, dataset->count)};
    image.bytes = malloc(image.capacity);
    if (!image.bytes)
        return HM_FAIL_MEMORY(error);
    hm_status status = hm_store_build(dataset->models, dataset->count, &image, NULL, error);
    if (status == HM_OK)
        status = save(path, &image, error);
    free(image.bytes);
    return status;
}
