/// The header of a PCD file, which declares the fields of its points.
#ifndef DATASETS_FORMATS_PCD_HEADER_H
#define DATASETS_FORMATS_PCD_HEADER_H

#include "datasets/formats/columns.h"

typedef struct {
    hm_column_kind kind; ///< HM_COLUMN_KINDS for one that is skipped.
    hm_scalar type;
    size_t count; ///< How many numbers it has in each point.
    bool is_padding;
} hm_pcd_field;

typedef struct {
    enum { HM_PCD_TEXT, HM_PCD_BINARY, HM_PCD_COMPRESSED } encoding;
    hm_pcd_field *fields;
    size_t field_count;
    size_t point_count;
    bool has[HM_COLUMN_KINDS];
} hm_pcd_header;

/// Whether the file begins with lines of such a header.
bool hm_pcd_header_begins(const hm_file *file);

/// Leaves the scanner at the data. The fields are the caller's to free even after a failure.
hm_status hm_pcd_header_read(hm_scanner *scanner, hm_pcd_header *header, hm_error *error);

#endif
