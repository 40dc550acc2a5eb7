/// Reading in a process of its own, where a crash, a hang or a greedy allocation ends only that.
#ifndef DATASETS_CONFINE_H
#define DATASETS_CONFINE_H

#include "datasets/dataset.h"

typedef struct {
    hm_status (*read)(const void *context, hm_dataset *dataset, hm_error *error);
    const void *context;
    size_t bytes; ///< How much memory it may take, beyond what the process has.
    unsigned seconds;
} hm_confined_reader;

/// Adds the reader's bodies to the dataset, or none on failure. If the reader dies, that is
/// HM_GAVE_UP, and the message says how: "crashed (Aborted)", "took more than 20 s".
hm_status hm_read_confined(const hm_confined_reader *reader, hm_dataset *dataset, hm_error *error);

#endif
