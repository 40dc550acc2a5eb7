/// A body, with a kd-tree of the points on its surface and the fan of triangles around each.
#ifndef ALGORITHMS_MESH_SURFACE_H
#define ALGORITHMS_MESH_SURFACE_H

#include <hullmark/distance.h>

struct hm_surface {
    hm_body body;
    uint32_t *fan_of;  ///< For each point. Those that coincide share a fan, which bridges seams.
    size_t *fan_start; ///< For each fan and one more, where it begins in `fans`.
    uint32_t *fans;    ///< Indices of triangles.
    /// The points that triangles use (all of them, in a bare cloud), with near ones together.
    hm_vec3 *samples;
    uint32_t *point_of; ///< Each sample's index in the body.
    size_t sample_count;
    hm_kdtree *tree; ///< Its answers index the samples.
};

/// In a bare cloud, a point's fan is one triangle with all three corners at the point.
static inline size_t hm_fan_size(const hm_surface *surface, uint32_t point) {
    const size_t *start = &surface->fan_start[surface->fan_of[point]];
    return surface->body.triangle_count ? start[1] - start[0] : 1;
}

static inline hm_triangle hm_fan_triangle(const hm_surface *surface, uint32_t point, size_t i) {
    if (surface->body.triangle_count == 0)
        return (hm_triangle){{point, point, point}};
    return surface->body.triangles[surface->fans[surface->fan_start[surface->fan_of[point]] + i]];
}

#endif
