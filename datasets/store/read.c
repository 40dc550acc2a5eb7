/// Finds the bodies of an HDF5 file, ours or anyone's.
#include "common/files.h"
#include "common/memory.h"
#include "common/text.h"
#include "datasets/store/attributes.h"
#include "datasets/store/body.h"
#include "datasets/store/layouts.h"
#include "datasets/store/store.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_IN_A_STACK = 1000000, MOST_CANDIDATES_SHOWN = 20 };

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

static hm_layout layout_at(hid_t parent, const char *path, size_t *body_count) {
    hid_t object = H5Oopen(parent, path, H5P_DEFAULT);
    hm_layout layout = hm_layout_of(object, body_count);
    H5Oclose(object);
    return layout;
}

/// Arrays with three columns that are plainly not positions.
static bool is_companion(const char *path) {
    static const char *const words[] = {"normal", "color", "colour", "rgb", "face", "triangle"};
    bool found = false;
    for (size_t i = 0; i < HM_COUNT(words); i++)
        found = found || strncasecmp(hm_file_name(path), words[i], strlen(words[i])) == 0;
    return found;
}

static herr_t note_candidate(hid_t start, const char *path, const H5L_info_t *link, void *context) {
    (void)link;
    body_list *list = context;
    if (!is_companion(path) && layout_at(start, path, &(size_t){0}) != HM_LAYOUT_NONE)
        *HM_APPEND(list->paths, list->count) = hm_path_from(list->start, path);
    return 0;
}

/// Whether `points` is in another program's layout, and so says nothing of its group.
static bool stands_alone(hid_t parent, const char *points) {
    hm_layout layout = layout_at(parent, points, &(size_t){0});
    return layout == HM_LAYOUT_STACK || layout == HM_LAYOUT_COLUMNS;
}

static herr_t note_body(hid_t start, const char *path, const H5L_info_t *link, void *context) {
    (void)link;
    body_list *list = context;
    // A `points` that will not open is listed too, so that it is reported and not passed over.
    if (strcmp(hm_file_name(path), "points") == 0 && kind_of(start, path) != H5I_GROUP) {
        char *points = hm_path_from(list->start, path);
        *HM_APPEND(list->paths, list->count) =
            stands_alone(start, path) ? hm_copy_text(points) : hm_folder_of(points);
        free(points);
    }
    return 0;
}

/// Lists the bodies in the order of their writing, or by name if the file did not keep that.
static bool list_bodies(hid_t file, H5L_iterate_t note, body_list *list) {
    return H5Lvisit_by_name(file, list->start, H5_INDEX_CRT_ORDER, H5_ITER_INC, note, list,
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

/// Takes over `input`.
static void describe(hm_model *model, hid_t object, const char *path, char *input) {
    model->input = input;
    model->name = hm_copy_text(input + (hm_file_name(path) - path));
    model->source = hm_attribute_text(object, "source");
    model->license = hm_attribute_text(object, "license");
    model->units = hm_attribute_text(object, "units");
}

static hid_t open_parent(hid_t file, const char *path) {
    char *folder = hm_folder_of(path);
    hid_t parent = H5Oopen(file, folder, H5P_DEFAULT);
    free(folder);
    return parent;
}

static hm_status add_stack(hid_t file, const char *path, const char *stack, size_t first,
                           size_t count, hm_dataset *dataset, hm_error *error) {
    if (count < 1 || count > MOST_IN_A_STACK)
        return HM_FAIL(error, HM_INVALID,
                       "%s:%s: it holds %zu bodies; store from 1 to %d in an array", path, stack,
                       count, MOST_IN_A_STACK);
    hid_t array = H5Oopen(file, stack, H5P_DEFAULT), parent = open_parent(file, stack);
    hm_status status = hm_layout_read_stack(parent, array, first, count, dataset, error);
    for (size_t i = 0; status == HM_OK && i < count; i++)
        describe(&dataset->models[dataset->count - count + i], array, path,
                 hm_format("%s:%s/%zu", path, stack, first + i));
    H5Oclose(parent);
    H5Oclose(array);
    if (status != HM_OK)
        hm_error_locate(error, "%s:%s", path, stack);
    return status;
}

static hm_status read_body(hid_t parent, hid_t object, hm_layout layout, hm_model *model,
                           hm_error *error) {
    if (layout == HM_LAYOUT_TABLE)
        return hm_layout_read_table(parent, object, model, error);
    if (layout == HM_LAYOUT_COLUMNS && kind_of(object, "points") != H5I_DATASET)
        return hm_layout_read_columns(object, model, error);
    return hm_store_read_body(object, model, error);
}

/// `alone` says that the file's name is enough to tell the body.
static hm_status add_body(hid_t file, const char *path, const char *group, bool alone,
                          hm_dataset *dataset, hm_error *error) {
    size_t count;
    hm_layout layout = layout_at(file, group, &count);
    if (layout == HM_LAYOUT_STACK)
        return add_stack(file, path, group, 0, count, dataset, error);
    hid_t object = H5Oopen(file, group, H5P_DEFAULT), parent = open_parent(file, group);
    hm_model *model = HM_APPEND(dataset->models, dataset->count);
    describe(model, object, path, alone ? hm_copy_text(path) : hm_format("%s:%s", path, group));
    hm_status status = read_body(parent, object, layout, model, error);
    H5Oclose(parent);
    H5Oclose(object);
    if (status != HM_OK)
        hm_error_locate(error, "%s", model->input);
    return status;
}

static hm_status fail_ambiguous(const char *path, const body_list *list, hm_error *error) {
    char *inputs = NULL;
    for (size_t i = 0; i < list->count && i < MOST_CANDIDATES_SHOWN; i++) {
        char *input = hm_format("%s:%s", path, list->paths[i]), *word = hm_shell_word(input);
        hm_append_text(&inputs, " %s", word);
        free(input);
        free(word);
    }
    hm_error_set(error, "%s: %zu arrays could be the points; name the one that you mean:%s%s", path,
                 list->count, inputs, list->count > MOST_CANDIDATES_SHOWN ? " ..." : "");
    free(inputs);
    return HM_INVALID;
}

/// Where nothing is named `points`, takes the one thing that looks like points.
static hm_status guess_body(hid_t file, const char *path, body_list *list, hm_error *error) {
    if (layout_at(file, list->start, &(size_t){0}) == HM_LAYOUT_COLUMNS)
        *HM_APPEND(list->paths, list->count) = hm_copy_text(list->start);
    else if (!list_bodies(file, note_candidate, list))
        return fail_damaged(path, error);
    if (list->count == 0)
        return HM_FAIL(error, HM_INVALID,
                       "%s: no array below %s is named 'points', is N by 3 or B by N by 3, or has "
                       "columns x, y and z; store the points in one of those ways",
                       path, list->start);
    return list->count == 1 ? HM_OK : fail_ambiguous(path, list, error);
}

static hm_status add_bodies_below(hid_t file, const char *path, const char *start,
                                  hm_dataset *dataset, hm_error *error) {
    body_list list = {.start = start};
    hm_status status = list_bodies(file, note_body, &list) ? HM_OK : fail_damaged(path, error);
    if (status == HM_OK && list.count == 0)
        status = guess_body(file, path, &list, error);
    for (size_t i = 0; status == HM_OK && i < list.count; i++) {
        bool alone = list.count == 1 && strcmp(list.paths[i], "/") == 0;
        status = add_body(file, path, list.paths[i], alone, dataset, error);
    }
    free_list(&list);
    return status;
}

/// One body of a stack is named by its position, as in /data/3.
static hm_status add_one_of_stack(hid_t file, const char *path, const char *stack,
                                  const char *position, hm_dataset *dataset, hm_error *error) {
    size_t count;
    layout_at(file, stack, &count);
    char *end;
    size_t index = strtoull(position, &end, 10);
    if (*end || index >= count)
        return HM_FAIL(error, HM_INVALID, "%s:%s has no body '%s'; its %zu bodies count from 0",
                       path, stack, position, count);
    return add_stack(file, path, stack, index, 1, dataset, error);
}

static hm_status fail_unknown_group(hid_t file, const char *path, const char *group,
                                    hm_error *error) {
    body_list list = {.start = "/"};
    if (list_bodies(file, note_body, &list) && list.count == 0)
        list_bodies(file, note_candidate, &list);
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
    char *points = hm_path_from(start, "points"), *parent = hm_folder_of(start);
    H5I_type_t kind = kind_of(file, start);
    hm_status status;
    if (stands_alone(file, points))
        status = add_body(file, path, points, false, dataset, error);
    else if (kind == H5I_DATASET || kind_of(file, points) == H5I_DATASET)
        status = add_body(file, path, start, false, dataset, error);
    else if (kind == H5I_GROUP)
        status = add_bodies_below(file, path, start, dataset, error);
    else if (layout_at(file, parent, &(size_t){0}) == HM_LAYOUT_STACK)
        status = add_one_of_stack(file, path, parent, hm_file_name(start), dataset, error);
    else
        status = fail_unknown_group(file, path, start, error);
    free(points);
    free(parent);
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
