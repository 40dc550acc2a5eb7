/// What the judges of round shapes share.
#ifndef HARNESS_TASKS_FIT_ROUND_H
#define HARNESS_TASKS_FIT_ROUND_H

#include "harness/tasks/fit/judge.h"

/// How far a point is outside a shape; negative inside.
typedef double hm_clearance(const hm_shape *shape, hm_vec3 point);

/// Checks that the centre and the lengths are finite, and no length is negative.
bool hm_check_measures(hm_vec3 center, const double *lengths, size_t count, hm_error *why);

/// Checks that the shape holds the body, and touches it somewhere.
bool hm_check_snug(const hm_shape *shape, hm_clearance *clearance, const hm_fit_truth *truth,
                   hm_error *why);

#endif
