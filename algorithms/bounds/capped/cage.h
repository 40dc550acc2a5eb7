/// A cage is a convex polytope around a convex body. These are the steps that make one. Each
/// ends in the exact hull of the moved vertices, so none has to mend the triangles itself.
#ifndef ALGORITHMS_BOUNDS_CAPPED_CAGE_H
#define ALGORITHMS_BOUNDS_CAPPED_CAGE_H

#include "algorithms/convex/convex.h"
#include "algorithms/hull/polytope.h"

#include <hullmark/vector.h>

/// The point of the body that lies farthest along a unit direction.
static inline hm_vec3 hm_reach(const hm_convex *body, hm_vec3 direction, uint32_t *hint) {
    *hint = hm_convex_support(body, direction, *hint, NULL);
    return hm_add(hm_columns_get(&body->columns, *hint), body->center);
}

/// Makes it the hull of points spread evenly over the unit sphere. Each seed turns them another
/// way.
hm_status hm_cage_ball(size_t count, int seed, hm_polytope *cage);

/// Makes it the hull of about `count` of the body's vertices, chosen to leave out little.
hm_status hm_cage_sketch(const hm_convex *body, size_t count, hm_polytope *cage);

/// Moves the corners of each face that cuts the body outwards, by about as much as it needs.
/// Scaling the whole cage instead would let its worst face loosen all the others.
hm_status hm_cage_inflate(const hm_convex *body, hm_polytope *cage);

/// Merges the ends of the edges where that adds the least volume, until `wanted` vertices are left
/// or no cheap edge is clear of the others. The cage still holds the body.
hm_status hm_cage_collapse(const hm_convex *body, size_t wanted, hm_polytope *cage);

/// Moves each vertex in turn a share of the way to its best place. The cage still holds the body.
hm_status hm_cage_settle(const hm_convex *body, double share, hm_polytope *cage);

/// Moves all vertices at once, which gets past where they would block each other one by one.
/// The body may then stick out, by about `give`.
hm_status hm_cage_squeeze(const hm_convex *body, double give, int steps, hm_polytope *cage);

#endif
