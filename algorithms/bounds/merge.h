#ifndef ALGORITHMS_BOUNDS_MERGE_H
#define ALGORITHMS_BOUNDS_MERGE_H

#include <hullmark/shapes.h>
#include <hullmark/vector.h>

/// The box around one or more boxes.
static inline hm_aabb hm_aabb_around(const hm_aabb *boxes, size_t count) {
    hm_aabb all = boxes[0];
    for (size_t i = 1; i < count; i++)
        all = (hm_aabb){hm_min(all.min, boxes[i].min), hm_max(all.max, boxes[i].max)};
    return all;
}

#endif
