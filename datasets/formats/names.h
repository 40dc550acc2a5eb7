/// What the names in a table's header say of its columns.
#ifndef DATASETS_FORMATS_NAMES_H
#define DATASETS_FORMATS_NAMES_H

#include "datasets/formats/columns.h"
#include "datasets/formats/row.h"

/// Takes a line as a header. Between blanks, a unit in brackets is no column of its own.
void hm_names_split(hm_scanner *line, char separator, hm_row *names);

/// Sets each kind's column, or -1, by the names that we know. Tells whether it found x and y.
bool hm_names_find(const hm_row *names, int column[HM_COLUMN_KINDS]);

/// Looks for neighbours such as "pX1", "pY1", "pZ1". Past three other numbers they may as well be
/// normals or speeds, so there they count only with a word such as "position".
bool hm_names_find_triple(const hm_row *names, size_t first_number, int column[HM_COLUMN_KINDS]);

#endif
