/// Reading in a process of its own, where a crash, a hang or a greedy allocation ends only that.
#ifndef DATASETS_SCENES_CONFINE_H
#define DATASETS_SCENES_CONFINE_H

#include "datasets/dataset.h"

typedef struct {
    hm_status (*read)(const void *context, hm_model *model, hm_error *error);
    const void *context;
    size_t bytes; ///< How much memory it may take, beyond what the process has.
    unsigned seconds;
} hm_confined_reader;

/// Brings back the reader's points, triangles and `dropped`, or its error. If the reader dies, that
/// is HM_GAVE_UP, and the message says how: "crashed (Aborted)", "took more than 20 s".
hm_status hm_read_confined(const hm_confined_reader *reader, hm_model *model, hm_error *error);

#endif
