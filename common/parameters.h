/// The `name:key=value:key=value` notation of modules, generators and a task's settings.
/// A list of parameters is NULL or ends at an entry with no name; values go in the same order.
#ifndef COMMON_PARAMETERS_H
#define COMMON_PARAMETERS_H

#include "common/error.h"

#include <hullmark/module.h>

size_t hm_parameter_count(const hm_parameter *list);

/// The position of the named parameter, or -1.
int hm_parameter_find(const hm_parameter *list, const char *name);

void hm_parameters_preset(const hm_parameter *list, double *values);

/// Applies one "key=value".
hm_status hm_parameters_assign(const hm_parameter *list, const char *assignment, double *values,
                               hm_error *error);

/// Sets the presets, then applies each ":key=value" of the text, which may be empty.
hm_status hm_parameters_parse(const hm_parameter *list, const char *text, double *values,
                              hm_error *error);

/// A value as the user would type it, for the caller to free.
char *hm_parameter_text(const hm_parameter *parameter, double value);

/// The values that a parameter takes, in words, for the caller to free.
char *hm_parameter_range(const hm_parameter *parameter);

/// ":key=value" for each value, or with `all` false only for those that a label needs: the ones
/// that differ from their preset or are marked in_label. For the caller to free.
char *hm_parameters_text(const hm_parameter *list, const double *values, bool all);

#endif
