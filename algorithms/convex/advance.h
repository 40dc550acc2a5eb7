/// The first contact of two moving convex pieces: whole proxies, or a triangle of each mesh.
#ifndef ALGORITHMS_CONVEX_ADVANCE_H
#define ALGORITHMS_CONVEX_ADVANCE_H

#include "algorithms/convex/course.h"

/// The points within `margin` of a convex core.
typedef struct {
    /// The core's farthest point, in the body's frame and from its centre. `hint` starts at 0, and
    /// is the function's own to keep.
    hm_vec3 (*support)(const void *core, hm_vec3 direction, uint32_t *hint);
    const void *core;
    double lever; ///< No point of the core is farther from the axis of the body's turn.
    double margin;
} hm_piece;

typedef struct {
    const hm_course *course;
    hm_piece pieces[2];
    bool solid;     ///< So pieces that overlap from the start have a way out.
    hm_vec3 normal; ///< Any unit vector, the nearer to the true one the better. It is kept up.
    hm_work *work;
} hm_approach;

/// Sets the impact if the pieces touch from `start` to `end`, and otherwise leaves it alone.
hm_status hm_advance(hm_approach *approach, double start, double end, hm_impact *impact);

#endif
