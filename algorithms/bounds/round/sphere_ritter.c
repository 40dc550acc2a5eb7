/// Ritter's sphere ("An Efficient Bounding Sphere", Graphics Gems, 1990): start on the widest of
/// the three pairs of axis extremes, then grow just enough for each point outside, in order.
#include "algorithms/bounds/extents_kernel.h"
#include "algorithms/bounds/round/farthest_kernel.h"

#include <hullmark/bounds.h>
#include <hullmark/modules/fit.h>

enum { BLOCK = 256 };

/// A least or greatest coordinate, and the block in which it first occurs.
typedef struct {
    double value;
    hm_points block;
} extreme;

static void find_extremes(hm_points points, extreme low[3], extreme high[3]) {
    for (size_t start = 0; start < points.count; start += BLOCK) {
        size_t left = points.count - start;
        hm_points block = {points.data + start, left < BLOCK ? left : BLOCK};
        hm_aabb box = HM_DISPATCH(hm_axis_extents)(block);
        for (int axis = 0; axis < 3; axis++) {
            if (start == 0 || hm_coordinate(box.min, axis) < low[axis].value)
                low[axis] = (extreme){hm_coordinate(box.min, axis), block};
            if (start == 0 || hm_coordinate(box.max, axis) > high[axis].value)
                high[axis] = (extreme){hm_coordinate(box.max, axis), block};
        }
    }
}

static hm_vec3 point_at(extreme end, int axis) {
    size_t i = 0;
    while (i + 1 < end.block.count && hm_coordinate(end.block.data[i], axis) != end.value)
        i++;
    return end.block.data[i];
}

static bool find_widest_pair(hm_points points, hm_vec3 *from, hm_vec3 *to) {
    extreme low[3] = {0}, high[3] = {0};
    find_extremes(points, low, high);
    for (int axis = 0; axis < 3; axis++) {
        if (!isfinite(high[axis].value - low[axis].value))
            return false;
        hm_vec3 a = point_at(low[axis], axis), b = point_at(high[axis], axis);
        if (axis == 0 || hm_distance_squared(a, b) > hm_distance_squared(*from, *to)) {
            *from = a;
            *to = b;
        }
    }
    return true;
}

/// The least sphere around a sphere and a point.
static hm_sphere grown(hm_sphere sphere, hm_vec3 point) {
    hm_vec3 towards = hm_sub(point, sphere.center);
    double distance = hm_length(towards), growth = (distance - sphere.radius) / 2;
    if (growth <= 0)
        return sphere;
    return (hm_sphere){hm_add_scaled(sphere.center, towards, growth / distance),
                       sphere.radius + growth};
}

hm_status hm_sphere_ritter(hm_points points, hm_sphere *sphere) {
    hm_vec3 origin = {0}, opposite = {0};
    if (!hm_points_valid(points) || !find_widest_pair(points, &origin, &opposite))
        return HM_INVALID;

    // It grows about an origin on the body, or far from zero each step would add its rounding.
    hm_sphere local = grown((hm_sphere){{0, 0, 0}, 0}, hm_sub(opposite, origin));
    for (size_t next = 0;; next++) {
        *sphere = (hm_sphere){hm_add(origin, local.center), local.radius};
        hm_points rest = {points.data + next, points.count - next};
        next += HM_DISPATCH(hm_first_outside)(rest, sphere);
        if (next == points.count)
            return isfinite(sphere->radius) ? HM_OK : HM_INVALID;
        local = grown(local, hm_sub(points.data[next], origin));
    }
}

static hm_status fit(hm_call *call, const hm_body *body, hm_shape *shape) {
    (void)call;
    shape->type = HM_SHAPE_SPHERE;
    return hm_sphere_ritter(body->points, &shape->sphere);
}

const hm_fit_module hm_fit_sphere_ritter = {
    .info = {HM_FIT_INFO, .name = "sphere-ritter", .guarantee = HM_HEURISTIC, .thread_safe = true,
             .summary = "a sphere grown in one pass from the widest axis extremes",
             .citation = "Ritter 1990"},
    .fit = fit,
};
