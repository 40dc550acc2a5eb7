#include "datasets/formats/format.h"

#include "common/memory.h"
#include "tests/fuzz/target.h"

size_t fuzz_format(const hm_file *file) {
    hm_model model = {0};
    hm_dataset bodies = {0};
    hm_error error = {""};
    hm_status status = hm_file_read(file, &model, &error);
    if (status == HM_OK)
        *HM_APPEND(bodies.models, bodies.count) = model;
    return require_sound(file->path, status, &bodies, &error);
}
