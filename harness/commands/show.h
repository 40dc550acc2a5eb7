#ifndef HARNESS_COMMANDS_SHOW_H
#define HARNESS_COMMANDS_SHOW_H

#include "common/json.h"

/// Prints a JSON value for people, as "name  value" lines. Null prints nothing, and an array
/// longer than both a point and `longest` only its length.
void hm_show_field(const char *name, json_t *value, int indent, size_t longest);

#endif
