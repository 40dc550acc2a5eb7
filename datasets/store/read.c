/// Finds the bodies of an HDF5 file, ours or anyone's.
#include "common/files.h"
#include "common/memory.h"
#include "common/text.h"
#include "datasets/store/attributes.h"
#include "datasets/store/body.h"
#include "datasets/store/store.h"

#include <stdlib.h>
#include <string.h>

bool hm_store_recognize(const char *bytes, size_t size) {
    // A user block, such as MATLAB's, moves the signature to 512, 1024, 2048...
    static const char signature[8] = "\211HDF\r\n\032\n";
    for (size_t at = 0; at + sizeof signature <= size; at = at ? 2 * at : 512)
        if (memcmp(bytes + at, signature, sizeof signature) == 0)
            return true;
    return false;
}

/// The paths of the bodies below `start`.
typedef struct {
    const char *start;
    char **paths;
    size_t count;
} body_list;

static H5I_type_t kind_of(hid_t parent, const char *path) {
    hid_t object = H5Oopen(parent, path, H5P_DEFAULT);
    H5I_type_t kind = H5Iget_type(object);
    H5Oclose(object);
    return kind;
}

static herr_t note_body(hid_t start, const char *path, const H5L_info_t *link, void *context) {
    (void)link;
    body_list *list = context;
    // A `points` that will not open is listed too, so that it is reported and not passed over.
    if (strcmp(hm_file_name(path), "points") == 0 && kind_of(start, path) != H5I_GROUP) {
        char *points = hm_path_from(list->start, path);
        *HM_APPEND(list->paths, list->count) = hm_folder_of(points);
        free(points);
    }
    return 0;
}

/// Lists the bodies in the order of their writing, or by name if the file did not keep that.
static bool list_bodies(hid_t file, body_list *list) {
    return H5Lvisit_by_name(file, list->start, H5_INDEX_CRT_ORDER, H5_ITER_INC, note_body, list,
                            H5P_DEFAULT) >= 0;
}

static void free_list(body_list *list) {
    while (list->count > 0)
        free(list->paths[--list->count]);
    free(list->paths);
}

static hm_status fail_damaged(const char *path, hm_error *error) {
    return HM_FAIL(error, HM_INVALID,
                   "%s: this HDF5 file is truncated, damaged or still being written; copy or "
                   "write it again",
                   path);
}

/// `alone` says that the file's name is enough to tell the body.
static hm_status add_body(hid_t file, const char *path, const char *group, bool alone,
                          hm_dataset *dataset, hm_error *error) {
    hm_model *model = HM_APPEND(dataset->models, dataset->count);
    model->input = alone ? hm_copy_text(path) : hm_format("%s:%s", path, group);
    model->name = hm_copy_text(model->input + (hm_file_name(path) - path));
    hid_t object = H5Oopen(file, group, H5P_DEFAULT);
    hm_status status = hm_store_read_body(object, model, error);
    H5Oclose(object);
    if (status != HM_OK)
        hm_error_locate(error, "%s", model->input);
    return status;
}

static hm_status add_bodies_below(hid_t file, const char *path, const char *start,
                                  hm_dataset *dataset, hm_error *error) {
    body_list list = {.start = start};
    hm_status status = list_bodies(file, &list) ? HM_OK : fail_damaged(path, error);
    if (status == HM_OK && list.count == 0)
        status = HM_FAIL(error, HM_INVALID,
                         "%s: no array below %s is named 'points'; name the N by 3 array that you "
                         "mean, as in %s:/path/to/array",
                         path, start, path);
    for (size_t i = 0; status == HM_OK && i < list.count; i++) {
        bool alone = list.count == 1 && strcmp(list.paths[i], "/") == 0;
        status = add_body(file, path, list.paths[i], alone, dataset, error);
    }
    free_list(&list);
    return status;
}

static hm_status fail_unknown_group(hid_t file, const char *path, const char *group,
                                    hm_error *error) {
    body_list list = {.start = "/"};
    list_bodies(file, &list);
    hm_error_unknown(error, "group", group, (const char *const *)list.paths, list.count);
    hm_error_locate(error, "%s", path);
    free_list(&list);
    return HM_INVALID;
}

static hm_status add_named(hid_t file, const char *path, const char *group, hm_dataset *dataset,
                           hm_error *error) {
    char *start = hm_path_from("/", group);
    for (size_t length = strlen(start); length > 1 && start[length - 1] == '/';)
        start[--length] = '\0';
    char *points = hm_path_from(start, "points");
    H5I_type_t kind = kind_of(file, start);
    hm_status status;
    if (kind == H5I_DATASET || kind_of(file, points) == H5I_DATASET)
        status = add_body(file, path, start, false, dataset, error);
    else if (kind == H5I_GROUP)
        status = add_bodies_below(file, path, start, dataset, error);
    else
        status = fail_unknown_group(file, path, start, error);
    free(points);
    free(start);
    return status;
}

/// Other programs' files may have a `version` of their own, which is none of our business.
static hm_status check_version(hid_t file, const char *path, hm_error *error) {
    char *format = hm_attribute_text(file, "format");
    bool ours = format && strcmp(format, HM_STORE_FORMAT) == 0;
    free(format);
    double version = hm_attribute_number(file, "version");
    if (ours && version > HM_STORE_VERSION)
        return HM_FAIL(error, HM_INVALID,
                       "%s: this is " HM_STORE_FORMAT " version %g, and hullmark %s reads up to "
                       "version %d; use a newer hullmark",
                       path, version, hm_version(), HM_STORE_VERSION);
    return HM_OK;
}

hm_status hm_store_read(const char *path, const char *group, hm_dataset *dataset, hm_error *error) {
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
    hid_t file = H5Fopen(path, H5F_ACC_RDONLY, H5P_DEFAULT);
    if (file < 0)
        return fail_damaged(path, error);
    size_t count_before = dataset->count;
    hm_status status = check_version(file, path, error);
    if (status == HM_OK)
        status = group ? add_named(file, path, group, dataset, error)
                       : add_bodies_below(file, path, "/", dataset, error);
    H5Fclose(file);
    if (status != HM_OK)
        hm_dataset_truncate(dataset, count_before);
    return status;
}
