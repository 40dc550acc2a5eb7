#ifndef ALGORITHMS_CONVEX_SUPPORT_KERNEL_H
#define ALGORITHMS_CONVEX_SUPPORT_KERNEL_H

#include "algorithms/convex/convex.h"
#include "algorithms/core/dispatch.h"

/// As hm_convex_support(), by any method.
HM_DECLARE_KERNEL(uint32_t, hm_find_support, const hm_convex *convex, hm_support_method method,
                  const hm_vec3 *direction, uint32_t hint, hm_work *work);

/// The index of a point that lies farthest along the direction.
HM_DECLARE_KERNEL(uint32_t, hm_support_scan, const hm_columns *points, const hm_vec3 *direction);

#endif
