#ifndef ALGORITHMS_HULL_HEIGHTS_KERNEL_H
#define ALGORITHMS_HULL_HEIGHTS_KERNEL_H

#include "algorithms/core/dispatch.h"
#include "algorithms/core/points.h"

/// A plane scaled by its own rounding error, so that a height beyond +-1 has the true sign.
typedef struct {
    hm_vec3 normal;
    double offset;
} hm_filter_plane;

enum { HM_BATCH = 128 };

/// Points to be sorted among planes. Lanes past `count` hold leftovers, which are harmless.
typedef struct {
    double x[HM_BATCH], y[HM_BATCH], z[HM_BATCH];
    double height[HM_BATCH]; ///< Out: the greatest over the planes.
    double plane[HM_BATCH];  ///< Out: which plane that is.
    uint32_t point[HM_BATCH];
    size_t count;
} hm_height_batch;

HM_DECLARE_KERNEL(void, hm_greatest_heights, hm_height_batch *batch, const hm_filter_plane *planes,
                  size_t plane_count);

#endif
