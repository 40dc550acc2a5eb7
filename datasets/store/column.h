/// A number for each point, kept as an array of a group or as a member of a compound array.
#ifndef DATASETS_STORE_COLUMN_H
#define DATASETS_STORE_COLUMN_H

#include "datasets/store/arrays.h"

typedef struct {
    char *name; ///< NULL if there is no such column.
    hid_t array;
    bool is_member;
    hm_array_shape shape; ///< The array's, but with a member's own class.
} hm_store_column;

/// Opens the holder's first column that has one of these blank-separated names, in any letter
/// case. Close it even if there is none.
hm_store_column hm_store_column_open(hid_t holder, const char *names);

/// Whether it holds numbers, in `rows` rows of `width`.
bool hm_store_column_is(const hm_store_column *column, hsize_t rows, hsize_t width);

/// Reads `count` rows from `first` on. The numbers are the caller's to free even after a failure.
hm_status hm_store_column_read(const hm_store_column *column, size_t first, size_t count,
                               double **numbers, hm_error *error);

void hm_store_column_close(hm_store_column *column);

#endif
