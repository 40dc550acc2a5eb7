/// Keeping an index beside each running extreme would treble the work. The pass notes only the
/// last block of points that raised it, and that block is searched afterwards.
#include "algorithms/bounds/obb/extremes_kernel.h"

#include "algorithms/core/lanes.h"

enum { BLOCK = 64 };

HM_INLINE hm_lanes height_along(int pair, hm_lanes3 p) {
    hm_lanes sum = p.x + p.y, difference = p.x - p.y;
    const hm_lanes heights[HM_EXTREME_PAIRS] = {
        p.x, p.y, p.z, sum + p.z, sum - p.z, difference + p.z, difference - p.z};
    return heights[pair];
}

HM_INLINE hm_lanes3 load_from(hm_points points, size_t i) {
    return i + HM_LANES <= points.count
               ? lanes_load_points(points.data + i)
               : lanes_load_last_points(points.data + i, points.count - i, points.data[i]);
}

HM_INLINE void widen(hm_lanes bounds[HM_EXTREMES], hm_lanes3 p) {
#pragma GCC unroll 7
    for (int pair = 0; pair < HM_EXTREME_PAIRS; pair++) {
        bounds[2 * pair] = lanes_min(bounds[2 * pair], height_along(pair, p));
        bounds[2 * pair + 1] = lanes_max(bounds[2 * pair + 1], height_along(pair, p));
    }
}

/// The first point from `start` on whose height is the bound.
HM_INLINE hm_vec3 find_again(hm_points points, size_t start, int pair, double bound) {
    for (size_t i = start; i < points.count; i += HM_LANES) {
        hm_lanes height = height_along(pair, load_from(points, i)), wanted = lanes_splat(bound);
        unsigned differs = lanes_below(height, wanted) | lanes_below(wanted, height);
        if (differs != (1U << HM_LANES) - 1)
            return points.data[i + (size_t)__builtin_ctz(~differs)];
    }
    return points.data[start];
}

void HM_KERNEL(hm_find_extremes)(hm_points points, hm_extremes *extremes) {
    hm_lanes bounds[HM_EXTREMES], before[HM_EXTREMES], raised_in[HM_EXTREMES] = {0};
    for (int i = 0; i < HM_EXTREMES; i++)
        bounds[i] = before[i] = lanes_splat(i % 2 ? -INFINITY : INFINITY);
    size_t block = BLOCK * (size_t)(1 + sqrt((double)points.count) / BLOCK);
    for (size_t start = 0; start < points.count; start += block) {
        size_t end = start + block < points.count ? start + block : points.count, i = start;
        for (; i + HM_LANES <= end; i += HM_LANES)
            widen(bounds, lanes_load_points(points.data + i));
        if (i < end)
            widen(bounds, load_from(points, i));
#pragma GCC unroll 14
        for (int j = 0; j < HM_EXTREMES; j++) {
            raised_in[j] =
                lanes_select(bounds[j] != before[j], lanes_splat((double)start), raised_in[j]);
            before[j] = bounds[j];
        }
    }
#pragma GCC unroll 14
    for (int j = 0; j < HM_EXTREMES; j++) {
        double bound = j % 2 ? lanes_greatest(bounds[j]) : lanes_least(bounds[j]);
        hm_lanes last = lanes_splat((double)(points.count - 1));
        double start = lanes_least(lanes_select(bounds[j] == bound, raised_in[j], last));
        extremes->points[j] = find_again(points, (size_t)start, j / 2, bound);
    }
}

void HM_KERNEL(hm_extreme_widths)(const hm_extremes *extremes, const hm_vec3 *directions,
                                  size_t count, double *widths) {
    for (size_t i = 0; i < count; i += HM_LANES) {
        hm_lanes3 along = lanes_load_points(directions + i);
        hm_lanes low = lanes_splat(INFINITY), high = -low;
        for (int j = 0; j < HM_EXTREMES; j++) {
            // Never fused, so that every vector width chooses the same box.
            hm_lanes3 p = lanes_splat3(extremes->points[j]);
            hm_lanes height = along.x * p.x + along.y * p.y + along.z * p.z;
            low = lanes_min(low, height);
            high = lanes_max(high, height);
        }
        lanes_store(widths + i, high - low);
    }
}
