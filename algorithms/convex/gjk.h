/// The distance between two convex shapes, each known only by its support function.
#ifndef ALGORITHMS_CONVEX_GJK_H
#define ALGORITHMS_CONVEX_GJK_H

#include "algorithms/convex/simplex.h"

#include <hullmark/distance.h>

/// The vertex of A farthest along `towards_b`, with the vertex of B farthest against it.
/// `previous` is the last such pair.
typedef hm_simplex_vertex hm_support_pair(void *shapes, hm_vec3 towards_b,
                                          const hm_simplex_vertex *previous);

/// Starts from a simplex of one or more vertices, and leaves the last one in its place.
hm_status hm_gjk_iterate(hm_support_pair *support, void *shapes, hm_simplex *simplex, hm_gap *gap,
                         hm_work *work);

#endif
