/// Degenerate pairs of convex bodies, built so that their signed distance is known.
#ifndef HARNESS_TASKS_DISTANCE_PAIRS_H
#define HARNESS_TASKS_DISTANCE_PAIRS_H

#include "harness/tasks/distance/solid.h"
#include "harness/tasks/drill.h"

typedef struct {
    hm_solid a, b;
    double distance; ///< Before their coordinates were rounded.
} hm_known_pair;

/// Each makes an hm_known_pair.
extern const hm_drill_kind hm_pair_kinds[];

#endif
