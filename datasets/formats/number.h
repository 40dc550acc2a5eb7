/// Decimal numbers, correctly rounded whatever the locale.
#ifndef DATASETS_FORMATS_NUMBER_H
#define DATASETS_FORMATS_NUMBER_H

#include <stdbool.h>

/// Reads the number that begins at `at`, with `point` as its decimal mark, and returns where it
/// ends, or NULL if there is none. Infinities and NaNs count, as C and Windows print them.
const char *hm_read_number(const char *at, const char *end, char point, double *number);

/// Reads all of the text as a number that a spreadsheet has formatted: with a Unicode minus sign,
/// or with its thousands marked by commas, points, apostrophes or spaces. `*point` is told which
/// decimal mark that implies, or 0. A lone comma or point is taken for the decimal mark.
bool hm_read_formatted_number(const char *at, const char *end, double *number, char *point);

#endif
