/// Judges a round of answers to `overlap`.
#ifndef HARNESS_TASKS_OVERLAP_JUDGE_H
#define HARNESS_TASKS_OVERLAP_JUDGE_H

#include "harness/tasks/overlap/proxies.h"

/// Checks that the proxies hold the bodies, that each answer is the one that the proxies call for,
/// and that none misses a contact of the bodies. `overlaps` has a byte for each answer.
bool hm_check_overlaps(const hm_scene *scene, const hm_hearing *hearing, const uint8_t *overlaps,
                       hm_proxies *proxies, hm_error *why);

#endif
