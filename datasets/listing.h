/// What a path leads to, and the files that a folder stands for.
#ifndef DATASETS_LISTING_H
#define DATASETS_LISTING_H

#include "common/error.h"

typedef struct {
    char **paths;
    size_t count;
} hm_listing;

bool hm_is_folder(const char *path);

bool hm_is_plain_file(const char *path);

bool hm_is_same_file(const char *a, const char *b);

/// The files right in the folder that are not hidden and whose extension is of a format that we
/// read, in the order of their names' bytes.
hm_status hm_listing_read(const char *folder, hm_listing *listing, hm_error *error);

void hm_listing_free(hm_listing *listing);

#endif
