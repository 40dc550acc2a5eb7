#ifndef ALGORITHMS_SHAPES_REALIGN_KERNEL_H
#define ALGORITHMS_SHAPES_REALIGN_KERNEL_H

#include "algorithms/core/dispatch.h"

enum { HM_PADDED_SLABS = 16 }; ///< A DOP's slabs, rounded up to whole vectors.

typedef struct {
    hm_vec3 directions[HM_PADDED_SLABS];
    double low[HM_PADDED_SLABS], high[HM_PADDED_SLABS];
} hm_slabs;

/// Sets the first `count` slabs to the range of direction . (corner - origin).
HM_DECLARE_KERNEL(void, hm_realign, hm_points corners, const hm_vec3 *origin, int count,
                  hm_slabs *slabs);

#endif
