/// The ways in which other programs keep points in HDF5.
#ifndef DATASETS_STORE_LAYOUTS_H
#define DATASETS_STORE_LAYOUTS_H

#include "datasets/dataset.h"

#include <hdf5.h>

typedef enum {
    HM_LAYOUT_NONE,
    HM_LAYOUT_TABLE,   ///< An N by 3 array.
    HM_LAYOUT_STACK,   ///< A B by N by 3 array, which is B bodies.
    HM_LAYOUT_COLUMNS, ///< Arrays of a group, or members of an array's type, named x, y and z.
} hm_layout;

/// Sets `body_count` to how many bodies the object holds.
hm_layout hm_layout_of(hid_t object, size_t *body_count);

// Labels and values come too, where there is one for each point. Messages name no place, and the
// models are the caller's to free even after a failure. `group` is the one that holds the array.

hm_status hm_layout_read_table(hid_t group, hid_t array, hm_model *model, hm_error *error);

/// Adds `count` bodies from `first` on. One read for all of them unpacks each chunk only once.
hm_status hm_layout_read_stack(hid_t group, hid_t array, size_t first, size_t count,
                               hm_dataset *dataset, hm_error *error);

hm_status hm_layout_read_columns(hid_t object, hm_model *model, hm_error *error);

#endif
