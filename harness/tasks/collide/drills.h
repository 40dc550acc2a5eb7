/// Degenerate pairs of triangles.
#ifndef HARNESS_TASKS_COLLIDE_DRILLS_H
#define HARNESS_TASKS_COLLIDE_DRILLS_H

#include "harness/tasks/drill.h"

typedef struct {
    hm_vec3 corners[6];   ///< A's, then B's.
    hm_triangle triangle; ///< Of both.
} hm_triangle_problem;

extern const hm_drills hm_collide_drills;

#endif
