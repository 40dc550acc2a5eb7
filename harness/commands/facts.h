#ifndef HARNESS_COMMANDS_FACTS_H
#define HARNESS_COMMANDS_FACTS_H

#include "common/json.h"
#include "datasets/dataset.h"

/// Adds the object that `data info` prints for the model to the array.
hm_status hm_add_facts(const hm_model *model, json_t *array, hm_error *error);

#endif
