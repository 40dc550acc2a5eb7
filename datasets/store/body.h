/// One body of an HDF5 file.
#ifndef DATASETS_STORE_BODY_H
#define DATASETS_STORE_BODY_H

#include "datasets/dataset.h"

#include <hdf5.h>

/// Reads a group's arrays, or a bare array of points. The message names no place,
/// and the model is the caller's to free even after a failure.
hm_status hm_store_read_body(hid_t object, hm_model *model, hm_error *error);

#endif
