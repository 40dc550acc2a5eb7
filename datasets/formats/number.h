/// Decimal numbers, correctly rounded whatever the locale.
#ifndef DATASETS_FORMATS_NUMBER_H
#define DATASETS_FORMATS_NUMBER_H

/// Reads the number that begins at `at`, with `point` as its decimal mark, and returns where it
/// ends, or NULL if there is none. Infinities and NaNs count, as C and Windows print them.
const char *hm_read_number(const char *at, const char *end, char point, double *number);

#endif
