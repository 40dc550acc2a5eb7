/// The corners of a leaf's eight triangles, for kernels.
#ifndef ALGORITHMS_MESH_BVH_CORNERS_H
#define ALGORITHMS_MESH_BVH_CORNERS_H

#include "algorithms/core/eight.h"
#include "algorithms/mesh/bvh/tree.h"

HM_INLINE void load_corners(const hm_bvh_leaf *leaf, hm_eight3 corners[3]) {
    for (int i = 0; i < 3; i++)
        corners[i] = eight_load3(leaf->corners[i]);
}

typedef struct {
    hm_eight low, high;
} span;

HM_INLINE span span_along(hm_eight3 axis, const hm_eight3 corners[3]) {
    hm_eight a = eight_dot(axis, corners[0]), b = eight_dot(axis, corners[1]);
    hm_eight c = eight_dot(axis, corners[2]);
    return (span){eight_min(eight_min(a, b), c), eight_max(eight_max(a, b), c)};
}

#endif
