#include "algorithms/bounds/extents_kernel.h"

#include "algorithms/core/lanes.h"
#include "algorithms/shapes/dop.h"

typedef struct {
    hm_lanes low, high;
} range;

HM_INLINE range empty_range(void) {
    return (range){lanes_splat(INFINITY), lanes_splat(-INFINITY)};
}

HM_INLINE void widen(range *extent, hm_lanes values) {
    extent->low = lanes_min(values, extent->low);
    extent->high = lanes_max(values, extent->high);
}

/// Three vectors hold a whole number of points, so each lane keeps to one axis and the points
/// need no shuffling.
hm_aabb HM_KERNEL(hm_axis_extents)(hm_points points) {
    range extents[3] = {empty_range(), empty_range(), empty_range()};
    size_t i = 0;
    for (; i + HM_LANES <= points.count; i += HM_LANES)
        for (int part = 0; part < 3; part++)
            widen(&extents[part], lanes_load((const double *)&points.data[i] + part * HM_LANES));

    hm_vec3 lows[HM_LANES], highs[HM_LANES];
    for (int part = 0; part < 3; part++) {
        lanes_store((double *)lows + part * HM_LANES, extents[part].low);
        lanes_store((double *)highs + part * HM_LANES, extents[part].high);
    }
    hm_aabb box = {lows[0], highs[0]};
    for (int lane = 1; lane < HM_LANES; lane++)
        box = (hm_aabb){hm_min(box.min, lows[lane]), hm_max(box.max, highs[lane])};
    for (; i < points.count; i++)
        box = (hm_aabb){hm_min(box.min, points.data[i]), hm_max(box.max, points.data[i])};
    return box;
}

typedef struct {
    hm_lanes x, y, z, xx, yy, zz, yz, zx, xy;
} moment_lanes;

HM_INLINE void add_moments(moment_lanes *sums, hm_lanes3 p) {
    sums->x += p.x;
    sums->y += p.y;
    sums->z += p.z;
    sums->xx = lanes_multiply_add(p.x, p.x, sums->xx);
    sums->yy = lanes_multiply_add(p.y, p.y, sums->yy);
    sums->zz = lanes_multiply_add(p.z, p.z, sums->zz);
    sums->yz = lanes_multiply_add(p.y, p.z, sums->yz);
    sums->zx = lanes_multiply_add(p.z, p.x, sums->zx);
    sums->xy = lanes_multiply_add(p.x, p.y, sums->xy);
}

HM_INLINE hm_moments moments_about(hm_points points, hm_vec3 origin) {
    hm_lanes3 shift = lanes_splat3(origin);
    moment_lanes sums = {0};
    size_t i = 0;
    for (; i + HM_LANES <= points.count; i += HM_LANES)
        add_moments(&sums, lanes_sub3(lanes_load_points(points.data + i), shift));
    hm_lanes3 last = lanes_load_last_points(points.data + i, points.count - i, origin);
    add_moments(&sums, lanes_sub3(last, shift));
    return (hm_moments){{lanes_sum(sums.x), lanes_sum(sums.y), lanes_sum(sums.z)},
                        {lanes_sum(sums.xx), lanes_sum(sums.yy), lanes_sum(sums.zz)},
                        {lanes_sum(sums.yz), lanes_sum(sums.zx), lanes_sum(sums.xy)}};
}

// Spelling out a zero origin lets the compiler drop the subtractions.
#define ZERO ((hm_vec3){0, 0, 0})

hm_moments HM_KERNEL(hm_moments_about)(hm_points points, hm_vec3 origin) {
    return hm_equal(origin, ZERO) ? moments_about(points, ZERO) : moments_about(points, origin);
}

HM_INLINE void widen_along(range extents[3], const hm_lanes3 axes[3], hm_lanes3 p) {
    for (int axis = 0; axis < 3; axis++)
        widen(&extents[axis], lanes_dot(p, axes[axis]));
}

HM_INLINE hm_aabb frame_extents(hm_points points, hm_vec3 origin, const hm_vec3 axes[3]) {
    hm_lanes3 shift = lanes_splat3(origin);
    hm_lanes3 rows[3] = {lanes_splat3(axes[0]), lanes_splat3(axes[1]), lanes_splat3(axes[2])};
    range e[3] = {empty_range(), empty_range(), empty_range()};
    size_t i = 0;
    for (; i + HM_LANES <= points.count; i += HM_LANES)
        widen_along(e, rows, lanes_sub3(lanes_load_points(points.data + i), shift));
    hm_lanes3 last = lanes_load_last_points(points.data + i, points.count - i, points.data[0]);
    widen_along(e, rows, lanes_sub3(last, shift));
    return (hm_aabb){
        {lanes_least(e[0].low), lanes_least(e[1].low), lanes_least(e[2].low)},
        {lanes_greatest(e[0].high), lanes_greatest(e[1].high), lanes_greatest(e[2].high)}};
}

hm_aabb HM_KERNEL(hm_frame_extents)(hm_points points, hm_vec3 origin, const hm_vec3 axes[3]) {
    return hm_equal(origin, ZERO) ? frame_extents(points, ZERO, axes)
                                  : frame_extents(points, origin, axes);
}

HM_INLINE void widen_slabs(range *extents, int k, hm_lanes3 p) {
    hm_lanes sum = p.x + p.y, difference = p.x - p.y;
    hm_lanes heights[HM_DOP_MOST_SLABS] = {
        p.x, p.y,        p.z,       sum + p.z, sum - p.z, difference + p.z, difference - p.z,
        sum, difference, p.x + p.z, p.x - p.z, p.y + p.z, p.y - p.z,
    };
#pragma GCC unroll 13
    for (int slab = 0; slab < k / 2; slab++)
        widen(&extents[slab], heights[hm_dop_slab_of_26(k, slab)]);
}

HM_INLINE void slab_extents(hm_points points, int k, hm_dop *dop) {
    hm_lanes3 shift = lanes_splat3(dop->origin);
    range extents[HM_DOP_MOST_SLABS];
    for (int slab = 0; slab < k / 2; slab++)
        extents[slab] = empty_range();
    size_t i = 0;
    for (; i + HM_LANES <= points.count; i += HM_LANES)
        widen_slabs(extents, k, lanes_sub3(lanes_load_points(points.data + i), shift));
    hm_lanes3 last = lanes_load_last_points(points.data + i, points.count - i, points.data[0]);
    widen_slabs(extents, k, lanes_sub3(last, shift));
#pragma GCC unroll 13
    for (int slab = 0; slab < k / 2; slab++) {
        dop->low[slab] = lanes_least(extents[slab].low);
        dop->high[slab] = lanes_greatest(extents[slab].high);
    }
}

/// A constant k gives each DOP a loop with only its own slabs in it.
void HM_KERNEL(hm_slab_extents)(hm_points points, hm_dop *dop) {
    if (dop->k == 6)
        slab_extents(points, 6, dop);
    else if (dop->k == 8)
        slab_extents(points, 8, dop);
    else if (dop->k == 14)
        slab_extents(points, 14, dop);
    else if (dop->k == 18)
        slab_extents(points, 18, dop);
    else
        slab_extents(points, 26, dop);
}
