#include "algorithms/convex/support_kernel.h"

#include "algorithms/convex/support.h"
#include "algorithms/core/work.h"

uint32_t HM_KERNEL(hm_support_scan)(const hm_columns *points, const hm_vec3 *direction) {
    hm_lanes3 along = lanes_splat3(*direction);
    hm_lanes greatest = lanes_splat(-INFINITY), which = {0};
    hm_lanes index = __builtin_convertvector(lane_numbers(), hm_lanes);
    for (size_t i = 0; i < points->count; i += HM_LANES, index += HM_LANES) {
        hm_lanes height = heights_of(points->x + i, points->y + i, points->z + i, along);
        which = lanes_select(height > greatest, index, which);
        greatest = lanes_max(height, greatest);
    }
    // The lowest index among ties is never padding, and is the same at every width.
    hm_lane_mask wins = greatest == lanes_splat(lanes_greatest(greatest));
    return (uint32_t)lanes_least(lanes_select(wins, which, index));
}

uint32_t HM_KERNEL(hm_find_support)(const hm_convex *convex, hm_support_method method,
                                    const hm_vec3 *direction, uint32_t hint, hm_work *work) {
    uint64_t tests = 0;
    uint32_t vertex = find_support(convex, method, *direction, hint, &tests);
    HM_COUNT_WORK(work, supports, 1);
    HM_COUNT_WORK(work, point_tests, tests);
    return vertex;
}
