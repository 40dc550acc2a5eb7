#include "datasets/input.h"

#include "common/files.h"
#include "common/memory.h"
#include "common/text.h"
#include "datasets/catalog.h"
#include "datasets/formats/format.h"
#include "datasets/generators/generator.h"
#include "datasets/store/store.h"

#include <stdlib.h>
#include <string.h>

/// The inputs that are not files.
typedef struct {
    const char *prefix;
    hm_status (*load)(const char *rest, hm_model *model, hm_error *error);
} scheme;

static const scheme *scheme_of(const char *input) {
    static const scheme schemes[] = {{"gen:", hm_generate}, {"real:", hm_catalog_load}};
    for (size_t i = 0; i < HM_COUNT(schemes); i++)
        if (strncasecmp(input, schemes[i].prefix, strlen(schemes[i].prefix)) == 0)
            return &schemes[i];
    return NULL;
}

/// Cuts "FILE:/group" in two and returns the group, or NULL if the path is a file's alone.
/// Either part may hold colons, so the cut comes after the file that exists.
static const char *cut_group(char *path) {
    if (hm_path_exists(path))
        return NULL;
    for (char *colon = strchr(path, ':'); colon; colon = strchr(colon + 1, ':')) {
        *colon = '\0';
        if (hm_path_exists(path))
            return colon + 1;
        *colon = ':';
    }
    return NULL;
}

char *hm_input_file(const char *input, const char *folder) {
    if (scheme_of(input))
        return NULL;
    char *path = hm_path_from(folder, input);
    cut_group(path);
    return path;
}

static hm_status add_plain_file(const hm_file *file, hm_dataset *dataset, hm_error *error) {
    hm_model model;
    HM_TRY(hm_file_read(file, &model, error));
    model.name = hm_copy_text(hm_file_name(file->path));
    model.input = hm_copy_text(file->path);
    *HM_APPEND(dataset->models, dataset->count) = model;
    return HM_OK;
}

static hm_status add_file(const char *path, const char *group, hm_dataset *dataset,
                          hm_error *error) {
    hm_file file;
    HM_TRY(hm_file_open(path, &file, error));
    hm_status status;
    if (hm_store_recognize(file.bytes, file.size))
        status = hm_store_read(path, group, dataset, error);
    else if (group)
        status = HM_FAIL(error, HM_INVALID, "%s: only HDF5 files have groups; leave out ':%s'",
                         path, group);
    else
        status = add_plain_file(&file, dataset, error);
    hm_file_close(&file);
    return status;
}

hm_status hm_input_load(const char *input, const char *folder, hm_dataset *dataset,
                        hm_error *error) {
    if (!*input)
        return HM_FAIL(error, HM_INVALID, "an input is empty; name a file, real:NAME or gen:NAME");
    const scheme *named = scheme_of(input);
    if (!named) {
        char *path = hm_path_from(folder, input);
        hm_status status = add_file(path, cut_group(path), dataset, error);
        free(path);
        return status;
    }
    hm_model model;
    hm_status status = named->load(input + strlen(named->prefix), &model, error);
    if (status == HM_OK)
        *HM_APPEND(dataset->models, dataset->count) = model;
    else
        hm_error_locate(error, "%s", input);
    return status;
}
