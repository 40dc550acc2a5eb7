#include "algorithms/bounds/round/farthest_kernel.h"

#include "algorithms/core/lanes.h"

/// The greatest value that each lane has seen, and the point that had it.
typedef struct {
    hm_lanes value, index;
} record;

HM_INLINE record no_record(void) {
    return (record){lanes_splat(-INFINITY), lanes_splat(0)};
}

HM_INLINE hm_lanes first_indices(void) {
    static const double lane_numbers[HM_MOST_LANES] = {0, 1, 2, 3, 4, 5, 6, 7};
    return lanes_load(lane_numbers);
}

/// Indices only rise, so a maximum does the work of a blend.
HM_INLINE void challenge(record *best, hm_lanes value, hm_lanes index) {
    best->index = lanes_max((hm_lanes)((value > best->value) & (hm_lane_mask)index), best->index);
    best->value = lanes_max(value, best->value);
}

/// Padding repeats an earlier point, so the lowest index among equals is never padding.
HM_INLINE hm_farthest winner(record best) {
    double value = lanes_greatest(best.value);
    hm_lanes index =
        lanes_select(best.value == lanes_splat(value), best.index, lanes_splat(INFINITY));
    return (hm_farthest){(size_t)(int64_t)lanes_least(index), value};
}

HM_INLINE hm_lanes squared_distance(hm_lanes3 a, hm_lanes3 b) {
    hm_lanes3 offset = lanes_sub3(a, b);
    return lanes_dot(offset, offset);
}

hm_farthest HM_KERNEL(hm_farthest_from)(hm_points points, const hm_vec3 *center) {
    hm_lanes3 from = lanes_splat3(*center);
    hm_lanes index = first_indices();
    record best = no_record();
    size_t i = 0;
    for (; i + HM_LANES <= points.count; i += HM_LANES, index += HM_LANES)
        challenge(&best, squared_distance(lanes_load_points(points.data + i), from), index);
    hm_farthest farthest = winner(best);
    for (; i < points.count; i++) {
        double squared = hm_distance_squared(points.data[i], *center);
        farthest = squared > farthest.squared ? (hm_farthest){i, squared} : farthest;
    }
    return farthest;
}

size_t HM_KERNEL(hm_first_outside)(hm_points points, const hm_sphere *sphere) {
    hm_lanes3 center = lanes_splat3(sphere->center);
    double limit = sphere->radius * sphere->radius;
    size_t i = 0;
    for (; i + HM_LANES <= points.count; i += HM_LANES) {
        hm_lanes squared = squared_distance(lanes_load_points(points.data + i), center);
        unsigned outside = lanes_below(lanes_splat(limit), squared);
        if (outside)
            return i + (size_t)__builtin_ctz(outside);
    }
    while (i < points.count && hm_distance_squared(points.data[i], sphere->center) <= limit)
        i++;
    return i;
}

HM_INLINE hm_lanes unfused_dot(hm_lanes3 a, hm_lanes3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

HM_INLINE hm_lanes squared_gauge(const hm_gauge *gauge, hm_lanes3 p) {
    p = lanes_sub3(p, lanes_splat3(gauge->center));
    hm_lanes3 image = {unfused_dot(lanes_splat3(gauge->rows[0]), p),
                       unfused_dot(lanes_splat3(gauge->rows[1]), p),
                       unfused_dot(lanes_splat3(gauge->rows[2]), p)};
    return unfused_dot(image, image);
}

hm_farthest HM_KERNEL(hm_farthest_by_gauge)(hm_points points, const hm_gauge *gauge) {
    hm_lanes index = first_indices();
    record best = no_record();
    size_t i = 0;
    for (; i + HM_LANES <= points.count; i += HM_LANES, index += HM_LANES)
        challenge(&best, squared_gauge(gauge, lanes_load_points(points.data + i)), index);
    hm_lanes3 last = lanes_load_last_points(points.data + i, points.count - i, points.data[0]);
    challenge(&best, squared_gauge(gauge, last), index);
    return winner(best);
}

hm_outermost HM_KERNEL(hm_outermost_about)(const hm_columns *points, const hm_segment *segment) {
    hm_lanes3 center = lanes_splat3(segment->center), axis = lanes_splat3(segment->axis);
    hm_lanes end = lanes_splat(segment->half_length), index = first_indices();
    record farthest = no_record(), lowest = no_record(), highest = no_record();
    for (size_t i = 0; i < points->count; i += HM_LANES, index += HM_LANES) {
        hm_lanes3 p = {lanes_load(points->x + i), lanes_load(points->y + i),
                       lanes_load(points->z + i)};
        p = lanes_sub3(p, center);
        hm_lanes height = unfused_dot(p, axis), along = lanes_max(lanes_min(height, end), -end);
        hm_lanes3 off = {p.x - along * axis.x, p.y - along * axis.y, p.z - along * axis.z};
        challenge(&farthest, unfused_dot(off, off), index);
        challenge(&lowest, -height, index);
        challenge(&highest, height, index);
    }
    return (hm_outermost){winner(farthest).index, winner(lowest).index, winner(highest).index};
}
