/// Helpers for polytopes and their vertices.
#ifndef ALGORITHMS_HULL_POLYTOPE_H
#define ALGORITHMS_HULL_POLYTOPE_H

#include <hullmark/shapes.h>
#include <hullmark/vector.h>

/// Allocates the arrays, uninitialised, and sets the counts.
hm_status hm_polytope_create(size_t vertex_count, size_t triangle_count, hm_polytope *polytope);

hm_status hm_polytope_copy(const hm_polytope *from, hm_polytope *to);

/// Makes it the hull of its vertices, which may have moved. A failure leaves it as it was.
hm_status hm_polytope_rewrap(hm_polytope *polytope);

static inline hm_points hm_polytope_points(const hm_polytope *polytope) {
    return (hm_points){polytope->vertices, polytope->vertex_count};
}

/// Twice the triangle's area, along its normal.
static inline hm_vec3 hm_area_vector(const hm_vec3 *vertices, hm_triangle triangle) {
    hm_vec3 a = vertices[triangle.corner[0]];
    return hm_cross(hm_sub(vertices[triangle.corner[1]], a),
                    hm_sub(vertices[triangle.corner[2]], a));
}

hm_aabb hm_polytope_bounds(const hm_polytope *polytope);

/// The index of the first point that lies farthest along the direction, by a plain loop.
size_t hm_farthest_along(hm_points points, hm_vec3 direction);

#endif
