/// Judges one ray's hit.
#ifndef HARNESS_TASKS_RAY_JUDGE_H
#define HARNESS_TASKS_RAY_JUDGE_H

#include "harness/oracle/rays.h"
#include "harness/oracle/span.h"
#include "harness/tasks/task.h"

typedef struct {
    hm_body body;
    hm_extent extent;
    hm_oracle_target *target;
} hm_ray_truth;

/// Of a body with triangles. Release its target.
hm_ray_truth hm_ray_truth_of(const hm_body *body);

/// `first` is the oracle's t for the ray.
bool hm_check_hit(const hm_ray_truth *truth, const hm_ray *ray, double first, hm_hit hit,
                  const hm_promise *promise, hm_error *why);

extern const hm_drills hm_ray_drills;

#endif
