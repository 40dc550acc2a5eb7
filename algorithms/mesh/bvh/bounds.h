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

HM_INLINE bounds bounds_of_point(const hm_bvh *tree, uint32_t point) {
    hm_bvh_point p = tree->points[point];
    return __builtin_shufflevector(-p, p, 0, 1, 2, 7, 4, 5, 6, 7);
}

#endif
