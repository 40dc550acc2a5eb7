#ifndef ALGORITHMS_CONVEX_SUPPORT_KERNEL_H
#define ALGORITHMS_CONVEX_SUPPORT_KERNEL_H

#include "algorithms/core/dispatch.h"
#include "algorithms/core/points.h"

/// The index of a point that lies farthest along the direction.
HM_DECLARE_KERNEL(uint32_t, hm_support_scan, const hm_columns *points, const hm_vec3 *direction);

#endif
