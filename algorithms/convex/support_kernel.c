#include "algorithms/convex/support_kernel.h"

#include "algorithms/core/lanes.h"

uint32_t HM_KERNEL(hm_support_scan)(const hm_columns *points, const hm_vec3 *direction) {
    static const double lane_numbers[HM_MOST_LANES] = {0, 1, 2, 3, 4, 5, 6, 7};
    hm_lanes3 along = lanes_splat3(*direction);
    hm_lanes greatest = lanes_splat(-INFINITY), which = {0}, index = lanes_load(lane_numbers);
    for (size_t i = 0; i < points->count; i += HM_LANES, index += HM_LANES) {
        hm_lanes3 p = {lanes_load(points->x + i), lanes_load(points->y + i),
                       lanes_load(points->z + i)};
        hm_lanes height = lanes_dot(p, along);
        which = lanes_select(height > greatest, index, which);
        greatest = lanes_max(height, greatest);
    }
    // The lowest index among ties is never padding, and is the same at every width.
    hm_lane_mask wins = greatest == lanes_splat(lanes_greatest(greatest));
    return (uint32_t)lanes_least(lanes_select(wins, which, index));
}
