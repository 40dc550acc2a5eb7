/// The `name:key=value:key=value` notation of modules, generators and a task's settings.
/// A list of parameters is NULL or ends at an entry with no name; values go in the same order.
#ifndef COMMON_PARAMETERS_H
#define COMMON_PARAMETERS_H

#include "common/error.h"

#include <hullmark/module.h>

#include <math.h>

/// A vector, typed as `origin=0,0,5`, is three entries of one name, and so three values. They are
/// NaN until it is set.
// clang-format off
#define HM_VECTOR_PARAMETER(name, summary, limit)                                                  \
    {name, summary, NAN, -(limit), limit}, {name, .preset = NAN}, {name, .preset = NAN}
// clang-format on

/// How many entries and values the parameter takes: 1, or 3 for a vector.
size_t hm_parameter_width(const hm_parameter *parameter);

/// Gives a vector from the first of its values, or returns false and leaves it if it is not set.
bool hm_vector_if_set(const double *values, hm_vec3 *vector);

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

/// A value as the user would type it, for the caller to free; NULL for a vector that is not set.
char *hm_parameter_text(const hm_parameter *parameter, const double *value);

/// The values that a parameter takes, in words, for the caller to free.
char *hm_parameter_range(const hm_parameter *parameter);

/// ":key=value" for each value that is set, or with `all` false only for those that a label needs:
/// the ones that differ from their preset or are marked in_label. For the caller to free.
char *hm_parameters_text(const hm_parameter *list, const double *values, bool all);

#endif
