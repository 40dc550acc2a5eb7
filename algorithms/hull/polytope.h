/// Helpers for polytopes and their vertices.
#ifndef ALGORITHMS_HULL_POLYTOPE_H
#define ALGORITHMS_HULL_POLYTOPE_H

#include <hullmark/shapes.h>

/// Allocates the arrays, uninitialised, and sets the counts.
hm_status hm_polytope_create(size_t vertex_count, size_t triangle_count, hm_polytope *polytope);

hm_status hm_polytope_copy(const hm_polytope *from, hm_polytope *to);

static inline hm_points hm_polytope_points(const hm_polytope *polytope) {
    return (hm_points){polytope->vertices, polytope->vertex_count};
}

hm_aabb hm_polytope_bounds(const hm_polytope *polytope);

/// The index of the first point that lies farthest along the direction, by a plain loop.
size_t hm_farthest_along(hm_points points, hm_vec3 direction);

#endif
