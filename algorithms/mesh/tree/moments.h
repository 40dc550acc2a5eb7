#ifndef ALGORITHMS_MESH_TREE_MOMENTS_H
#define ALGORITHMS_MESH_TREE_MOMENTS_H

#include "algorithms/bounds/obb/principal.h"

static inline hm_moments hm_moments_with(hm_moments sums, hm_vec3 point, double weight) {
    hm_vec3 weighed = hm_scale(point, weight), next = {point.y, point.z, point.x};
    return hm_moments_add(
        sums, (hm_moments){weighed, hm_multiply(weighed, point), hm_multiply(weighed, next)});
}

#endif
