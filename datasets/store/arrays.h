/// HDF5's arrays of numbers, whatever their type and compression.
#ifndef DATASETS_STORE_ARRAYS_H
#define DATASETS_STORE_ARRAYS_H

#include "common/error.h"

#include <hdf5.h>

/// How many times its stored size a large array may be. Deflate reaches 1032 on nothing but zeros.
enum { HM_MOST_ARRAY_EXPANSION = 2000 };

typedef struct {
    int rank;           ///< 0 for anything but an array of one to three dimensions.
    hsize_t lengths[3]; ///< Those past the rank are 1.
    H5T_class_t class;
} hm_array_shape;

hm_array_shape hm_array_shape_of(hid_t object);

/// Reads `count` rows from `first` on, with all that is in them. `member` is NULL, or picks one
/// of a compound type.
hm_status hm_array_read_rows(hid_t array, const char *name, const char *member, size_t first,
                             size_t count, double *numbers, hm_error *error);

/// Refuses an array that claims far more than it stores, before memory is taken for it.
hm_status hm_array_check_expansion(hid_t array, const char *name, hm_error *error);

/// Explains a failure of H5Dread().
hm_status hm_array_fail_unreadable(const char *name, hm_error *error);

#endif
