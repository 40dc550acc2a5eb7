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

/// One of the three vectors that HM_LANES points fill. Each lane of each keeps to one axis.
HM_INLINE hm_lanes load_part(const hm_vec3 *points, int part) {
    return lanes_load((const double *)points + part * HM_LANES);
}

/// Combines the HM_LANES points that three such vectors stand for.
HM_INLINE hm_vec3 fold(const hm_lanes parts[3], hm_vec3 (*combine)(hm_vec3, hm_vec3)) {
    hm_vec3 points[HM_LANES];
    for (int part = 0; part < 3; part++)
        lanes_store((double *)points + part * HM_LANES, parts[part]);
    for (int i = 1; i < HM_LANES; i++)
        points[0] = combine(points[0], points[i]);
    return points[0];
}

/// Takes the points as they lie, with no shuffling. Reading from several places at once keeps
/// more requests to memory in flight than one stream can.
hm_aabb HM_KERNEL(hm_axis_extents)(hm_points points) {
    enum { STREAMS = 4 };
    hm_lanes low[3], high[3];
    for (int part = 0; part < 3; part++) {
        low[part] = lanes_splat(INFINITY);
        high[part] = lanes_splat(-INFINITY);
    }
    size_t length = points.count / STREAMS / HM_LANES * HM_LANES;
    for (size_t i = 0; i < length; i += HM_LANES) {
        for (int part = 0; part < 3; part++) {
            for (size_t stream = 0; stream < STREAMS; stream++) {
                hm_lanes values = load_part(points.data + stream * length + i, part);
                low[part] = lanes_min(values, low[part]);
                high[part] = lanes_max(values, high[part]);
            }
        }
    }
    hm_aabb box = {fold(low, hm_min), fold(high, hm_max)};
    for (size_t i = STREAMS * length; i < points.count; i++)
        box = (hm_aabb){hm_min(box.min, points.data[i]), hm_max(box.max, points.data[i])};
    return box;
}

/// Like hm_axis_extents(), this takes the points as they lie.
HM_INLINE hm_moments moments_about(hm_points points, hm_vec3 origin) {
    const double o[3] = {origin.x, origin.y, origin.z};
    hm_lanes shift[3], turned_shift[3], sum[3] = {0}, squares[3] = {0}, products[3] = {0};
    for (int j = 0; j < 3 * HM_LANES; j++) {
        shift[j / HM_LANES][j % HM_LANES] = o[j % 3];
        turned_shift[j / HM_LANES][j % HM_LANES] = o[(j + 1) % 3];
    }
    bool shifted = !hm_equal(origin, (hm_vec3){0, 0, 0});
    size_t i = 0;
    for (; i + HM_LANES < points.count; i += HM_LANES) {
        hm_lanes turned[3];
        lanes_load_turned(points.data + i, turned);
        for (int part = 0; part < 3; part++) {
            hm_lanes p = load_part(points.data + i, part), q = turned[part];
            if (shifted) {
                p -= shift[part];
                q -= turned_shift[part];
            }
            sum[part] += p;
            squares[part] = lanes_multiply_add(p, p, squares[part]);
            products[part] = lanes_multiply_add(p, q, products[part]);
        }
    }
    hm_moments all = {fold(sum, hm_add), fold(squares, hm_add), fold(products, hm_add)};
    for (; i < points.count; i++) {
        hm_vec3 p = hm_sub(points.data[i], origin);
        all = hm_moments_add(
            all, (hm_moments){p, hm_multiply(p, p), hm_multiply(p, (hm_vec3){p.y, p.z, p.x})});
    }
    return all;
}

// Spelling out a zero origin lets the compiler drop the subtractions.
#define ZERO ((hm_vec3){0, 0, 0})

hm_moments HM_KERNEL(hm_moments_about)(hm_points points, hm_vec3 origin) {
    return hm_equal(origin, ZERO) ? moments_about(points, ZERO) : moments_about(points, origin);
}

HM_INLINE void widen_along(range extents[3], const hm_vec3 slopes[3], hm_lanes3 p) {
    for (int i = 0; i < 3; i++)
        widen(&extents[i],
              lanes_multiply_add(p.z, lanes_splat(slopes[i].z),
                                 lanes_multiply_add(p.y, lanes_splat(slopes[i].y), p.x)));
}

HM_INLINE hm_aabb sheared_extents(hm_points points, hm_vec3 origin, const hm_vec3 slopes[3]) {
    hm_lanes3 shift = lanes_splat3(origin);
    range e[3] = {empty_range(), empty_range(), empty_range()};
    size_t i = 0;
    for (; i + HM_LANES <= points.count; i += HM_LANES)
        widen_along(e, slopes, lanes_sub3(lanes_load_points(points.data + i), shift));
    hm_lanes3 last = lanes_load_last_points(points.data + i, points.count - i, points.data[0]);
    widen_along(e, slopes, lanes_sub3(last, shift));
    return (hm_aabb){
        {lanes_least(e[0].low), lanes_least(e[1].low), lanes_least(e[2].low)},
        {lanes_greatest(e[0].high), lanes_greatest(e[1].high), lanes_greatest(e[2].high)}};
}

hm_aabb HM_KERNEL(hm_sheared_extents)(hm_points points, hm_vec3 origin, const hm_vec3 slopes[3]) {
    return hm_equal(origin, ZERO) ? sheared_extents(points, ZERO, slopes)
                                  : sheared_extents(points, origin, slopes);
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
