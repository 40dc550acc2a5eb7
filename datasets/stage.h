/// The way from any input to the modules: a dataset file of one body, held in sealed memory. Its
/// arrays are contiguous, so workers map them where they lie and need no HDF5 of their own.
#ifndef DATASETS_STAGE_H
#define DATASETS_STAGE_H

#include "datasets/dataset.h"

typedef struct {
    int descriptor;    ///< A memfd that nobody can write to, closed on exec.
    const char *image; ///< The whole HDF5 file, mapped read-only.
    size_t size;
    hm_body body; ///< Points into `image`. Each array is aligned to 64 bytes.
} hm_stage;

hm_status hm_stage_create(const hm_model *model, hm_stage *stage, hm_error *error);

void hm_stage_free(hm_stage *stage);

#endif
