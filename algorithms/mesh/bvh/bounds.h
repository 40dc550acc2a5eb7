/// A box in one vector, for building: minus its low corner, a spare, its high corner, a spare. The
/// box around two is then a single maximum.
#ifndef ALGORITHMS_MESH_BVH_BOUNDS_H
#define ALGORITHMS_MESH_BVH_BOUNDS_H

#include "algorithms/core/eight.h"
#include "algorithms/mesh/bvh/tree.h"

typedef hm_eight bounds;

enum { LOW = 0, HIGH = 4 };

HM_INLINE bounds no_bounds(void) {
    return eight_splat(-INFINITY);
}

HM_INLINE bounds bounds_of_point(const hm_bvh *tree, double per_unit, uint32_t point) {
    hm_vec3 p = hm_scale(hm_sub(tree->body.points.data[point], tree->origin), per_unit);
    float x = (float)p.x, y = (float)p.y, z = (float)p.z;
    return (bounds){-x, -y, -z, 0, x, y, z, 0};
}

#endif
