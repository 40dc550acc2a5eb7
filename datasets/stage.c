#include "datasets/stage.h"

#include "datasets/store/store.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

static hm_status fail(const hm_model *model, hm_error *error) {
    hm_error_from_errno(error, "hold it in shared memory", model->name);
    return HM_SYSTEM;
}

/// Has the store write straight into the descriptor's pages.
static hm_status fill(hm_stage *stage, const hm_model *model, hm_store_offsets *offsets,
                      hm_error *error) {
    hm_store_image image = {.capacity = hm_store_capacity(model, 1)};
    if (ftruncate(stage->descriptor, (off_t)image.capacity) != 0)
        return fail(model, error);
    image.bytes =
        mmap(NULL, image.capacity, PROT_READ | PROT_WRITE, MAP_SHARED, stage->descriptor, 0);
    if (image.bytes == MAP_FAILED)
        return fail(model, error);
    hm_status status = hm_store_build(model, 1, &image, offsets, error);
    munmap(image.bytes, image.capacity);
    stage->size = image.size;
    return status;
}

static hm_status seal_and_map(hm_stage *stage, const hm_model *model, hm_error *error) {
    const int seals = F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL;
    if (ftruncate(stage->descriptor, (off_t)stage->size) != 0 ||
        fcntl(stage->descriptor, F_ADD_SEALS, seals) != 0)
        return fail(model, error);
    // Before Linux 6.7 a sealed file refuses shared mappings, even read-only ones.
    stage->image = mmap(NULL, stage->size, PROT_READ, MAP_PRIVATE, stage->descriptor, 0);
    return stage->image == MAP_FAILED ? fail(model, error) : HM_OK;
}

static const void *array_at(const hm_stage *stage, size_t offset) {
    return offset ? stage->image + offset : NULL;
}

hm_status hm_stage_create(const hm_model *model, hm_stage *stage, hm_error *error) {
    *stage = (hm_stage){.descriptor = memfd_create("hullmark", MFD_CLOEXEC | MFD_ALLOW_SEALING)};
    if (stage->descriptor < 0)
        return fail(model, error);
    hm_store_offsets offsets = {0};
    hm_status status = fill(stage, model, &offsets, error);
    if (status == HM_OK)
        status = seal_and_map(stage, model, error);
    if (status != HM_OK) {
        close(stage->descriptor);
        *stage = (hm_stage){.descriptor = -1};
        return status;
    }
    stage->body = (hm_body){
        .points = {array_at(stage, offsets.points), model->point_count},
        .triangles = array_at(stage, offsets.triangles),
        .triangle_count = model->triangle_count,
        .labels = array_at(stage, offsets.labels),
        .values = array_at(stage, offsets.values),
    };
    return HM_OK;
}

void hm_stage_free(hm_stage *stage) {
    if (stage->image) {
        munmap((void *)stage->image, stage->size);
        close(stage->descriptor);
    }
    *stage = (hm_stage){.descriptor = -1};
}
