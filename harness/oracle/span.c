#include "harness/oracle/span.h"

#include <hullmark/vector.h>

static hm_vec3 magnitudes(hm_aabb box) {
    return hm_max(hm_abs(box.min), hm_abs(box.max));
}

hm_extent hm_extent_of(hm_points points) {
    hm_aabb box = {points.data[0], points.data[0]};
    for (size_t i = 1; i < points.count; i++)
        box = (hm_aabb){hm_min(box.min, points.data[i]), hm_max(box.max, points.data[i])};
    hm_vec3 sides = hm_sub(box.max, box.min), far = magnitudes(box);
    return (hm_extent){box, hypot(hypot(sides.x, sides.y), sides.z),
                       hypot(hypot(far.x, far.y), far.z)};
}

/// The part of an offset that the axes so far cannot reach.
static hm_vec3 remainder_of(const hm_span *span, hm_vec3 offset) {
    for (int i = 0; i < span->dimension; i++)
        offset = hm_add_scaled(offset, span->axes[i], -hm_dot(offset, span->axes[i]));
    return offset;
}

hm_span hm_span_of(hm_points points) {
    hm_extent extent = hm_extent_of(points);
    hm_span span = {.origin = points.data[0]};
    while (span.dimension < 3) {
        hm_vec3 farthest = {0, 0, 0};
        for (size_t i = 0; i < points.count; i++) {
            hm_vec3 rest = remainder_of(&span, hm_sub(points.data[i], span.origin));
            farthest = hm_dot(rest, rest) > hm_dot(farthest, farthest) ? rest : farthest;
        }
        hm_vec3 axis = hm_normalize(remainder_of(&span, farthest));
        double rounding = 0x1p-49 * (extent.size + hm_dot(hm_abs(axis), magnitudes(extent.box)));
        if (hm_length(farthest) <= (span.dimension == 0 ? 0 : rounding))
            break;
        span.axes[span.dimension++] = axis;
    }
    if (span.dimension == 2)
        span.axes[2] = hm_cross(span.axes[0], span.axes[1]);
    return span;
}
