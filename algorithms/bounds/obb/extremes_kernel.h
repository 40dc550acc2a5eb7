#ifndef ALGORITHMS_BOUNDS_OBB_EXTREMES_KERNEL_H
#define ALGORITHMS_BOUNDS_OBB_EXTREMES_KERNEL_H

#include "algorithms/core/dispatch.h"

#include <hullmark/shapes.h>

enum { HM_EXTREME_PAIRS = 7, HM_EXTREMES = 2 * HM_EXTREME_PAIRS };

/// For each direction i of the 14-DOP, the first lowest point at 2 i and the first highest after
/// it.
typedef struct {
    hm_vec3 points[HM_EXTREMES];
} hm_extremes;

HM_DECLARE_KERNEL(void, hm_find_extremes, hm_points points, hm_extremes *extremes);

/// The width of the extreme points along each of `count` directions, a multiple of HM_MOST_LANES.
HM_DECLARE_KERNEL(void, hm_extreme_widths, const hm_extremes *extremes, const hm_vec3 *directions,
                  size_t count, double *widths);

#endif
