/// Files packed with gzip (RFC 1952), of one member or many.
#ifndef DATASETS_FORMATS_GZIP_H
#define DATASETS_FORMATS_GZIP_H

#include "datasets/formats/file.h"

bool hm_is_gzip(const hm_file *file);

/// Gives the content under the same path, for the caller to hm_file_close(). It may be as large
/// as 64 MiB and 100 times the packed size, up to 4 GiB.
hm_status hm_gzip_unpack(const hm_file *packed, hm_file *plain, hm_error *error);

#endif
