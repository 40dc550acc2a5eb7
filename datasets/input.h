/// Inputs as users name them: a file, FILE.h5:/group, real:NAME or gen:NAME:key=value.
#ifndef DATASETS_INPUT_H
#define DATASETS_INPUT_H

#include "datasets/dataset.h"

/// Adds the input's bodies, at least one, to the dataset. A relative path starts from `folder`,
/// or from the working folder if that is NULL. A failure adds nothing. It is HM_UNSUPPORTED only
/// for a model of the catalog whose package is not installed.
hm_status hm_input_load(const char *input, const char *folder, hm_dataset *dataset,
                        hm_error *error);

/// The file that an input names, without any group, for the caller to free. NULL for a generator
/// or a model of the catalog.
char *hm_input_file(const char *input, const char *folder);

#endif
