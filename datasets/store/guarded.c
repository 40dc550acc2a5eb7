/// Keeps libhdf5, which trusts its files, from taking the program down.
#include "datasets/confine.h"
#include "datasets/store/arrays.h"
#include "datasets/store/store.h"

typedef struct {
    const char *path, *group;
} place;

static hm_status read_place(const void *context, hm_dataset *dataset, hm_error *error) {
    const place *wanted = context;
    return hm_store_read(wanted->path, wanted->group, dataset, error);
}

hm_status hm_store_read_guarded(const hm_file *file, const char *group, hm_dataset *dataset,
                                hm_error *error) {
    if (!file->mapped)
        return HM_FAIL(error, HM_INVALID, "%s: HDF5 cannot come from a pipe; save it as a file",
                       file->path);
    hm_confined_reader reader = {read_place, &(place){file->path, group},
                                 .bytes = ((size_t)4 << 30) + HM_MOST_ARRAY_EXPANSION * file->size,
                                 .seconds = 10 + (unsigned)(file->size >> 20)};
    hm_status status = hm_read_confined(&reader, dataset, error);
    if (status != HM_GAVE_UP)
        return status;
    hm_error death = *error;
    return HM_FAIL(error, HM_INVALID,
                   "%s: this HDF5 file is damaged: the HDF5 library %s reading it; copy or write "
                   "it again",
                   file->path, death.message);
}
