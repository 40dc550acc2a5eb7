#include "algorithms/shapes/realign_kernel.h"

#include "algorithms/core/lanes.h"

/// The corners are few, so the lanes are slabs: that leaves no tail and nothing to sum across.
void HM_KERNEL(hm_realign)(hm_points corners, const hm_vec3 *origin, int count, hm_slabs *slabs) {
    for (int slab = 0; slab < count; slab += HM_LANES) {
        hm_lanes3 along = lanes_load_points(slabs->directions + slab);
        hm_lanes low = lanes_splat(INFINITY), high = -low;
#pragma GCC unroll 4
        for (size_t i = 0; i < corners.count; i++) {
            hm_lanes height = lanes_dot(along, lanes_splat3(corners.data[i]));
            low = lanes_min(low, height);
            high = lanes_max(high, height);
        }
        hm_lanes base = lanes_dot(along, lanes_splat3(*origin));
        lanes_store(slabs->low + slab, low - base);
        lanes_store(slabs->high + slab, high - base);
    }
}
