/// Files of one JSON object a line.
#ifndef HARNESS_RUNS_LINES_H
#define HARNESS_RUNS_LINES_H

#include "common/json.h"

/// Adds the file's objects to the array. A missing file has none, and a torn last line is dropped.
hm_status hm_lines_read(const char *path, json_t *array, hm_error *error);

/// Replaces the file, whole or not at all.
hm_status hm_lines_write(const char *path, const json_t *array, hm_error *error);

/// Adds a line with one write, after cutting off any torn line that a kill or a full disk left.
hm_status hm_lines_append(const char *path, const json_t *object, hm_error *error);

#endif
