/// The box of least volume; for a flat body, the rectangle of least area.
#include "algorithms/bounds/obb/along.h"
#include "algorithms/bounds/obb/rectangle.h"
#include "algorithms/bounds/obb/search.h"
#include "algorithms/core/frame.h"
#include "algorithms/hull/polytope.h"

#include <hullmark/bounds.h>
#include <hullmark/modules/fit.h>

#include <stdlib.h>

/// Of the offsets from the first point, the longest that is left once `along` is taken out.
static hm_vec3 longest_across(hm_points points, hm_vec3 along) {
    hm_vec3 longest = {0, 0, 0};
    for (size_t i = 1; i < points.count; i++) {
        hm_vec3 offset = hm_sub(points.data[i], points.data[0]);
        offset = hm_add_scaled(offset, along, -hm_dot(offset, along));
        longest = hm_dot(offset, offset) > hm_dot(longest, longest) ? offset : longest;
    }
    return longest;
}

/// Axes along the body's length, breadth and thickness. Unlike a covariance, which squares them,
/// this tells the three apart however unequal they are.
static void find_lie(hm_points points, hm_vec3 axes[3]) {
    hm_vec3 length = hm_normalize(longest_across(points, (hm_vec3){0, 0, 0})), frame[3];
    hm_frame_about(hm_dot(length, length) > 0.5 ? length : (hm_vec3){1, 0, 0}, frame);
    hm_vec3 across = hm_rotate(frame, longest_across(points, frame[2]));
    across = hm_normalize((hm_vec3){across.x, across.y, 0});
    axes[0] = frame[2];
    axes[1] = hm_dot(across, across) > 0.5 ? hm_unrotate(frame, across) : frame[0];
    axes[2] = hm_cross(axes[0], axes[1]);
}

/// Whether rounding the coordinates could explain the body's thickness.
static bool is_flat(const hm_aabb *in_world, const hm_aabb *in_own_frame, hm_vec3 normal) {
    hm_vec3 largest = hm_max(hm_abs(in_world->min), hm_abs(in_world->max));
    double size = hm_length(hm_sub(in_world->max, in_world->min));
    double rounding = 0x1p-47 * (size + hm_dot(hm_abs(normal), largest));
    return in_own_frame->max.z - in_own_frame->min.z <= rounding;
}

static hm_status find_axes(const hm_polytope *hull, hm_vec3 axes[3], hm_work *work) {
    hm_aabb in_world = hm_polytope_bounds(hull);
    if (!isfinite(pow(hm_length(hm_sub(in_world.max, in_world.min)), 4)))
        return HM_INVALID;
    hm_vec3 lie[3];
    find_lie(hm_polytope_points(hull), lie);
    hm_polytope laid = *hull;
    if (!(laid.vertices = malloc(hull->vertex_count * sizeof *laid.vertices)))
        return HM_NO_MEMORY;
    for (size_t i = 0; i < hull->vertex_count; i++)
        laid.vertices[i] = hm_rotate(lie, hm_sub(hull->vertices[i], hull->vertices[0]));

    hm_aabb in_own_frame = hm_polytope_bounds(&laid);
    hm_status status = is_flat(&in_world, &in_own_frame, lie[2])
                           ? hm_least_rectangle(laid.vertices, laid.vertex_count, axes)
                           : hm_search_orientations(&laid, axes, work);
    for (int i = 0; status == HM_OK && i < 3; i++)
        axes[i] = hm_unrotate(lie, axes[i]);
    free(laid.vertices);
    return status;
}

static hm_status fit_least(hm_points points, hm_obb *box, hm_work *work) {
    hm_polytope hull;
    hm_status status = hm_convex_hull(points, &hull);
    if (status != HM_OK)
        return status;
    hm_vec3 axes[3];
    status = find_axes(&hull, axes, work);
    if (status == HM_OK)
        *box = hm_obb_along(hm_polytope_points(&hull), hull.vertices[0], axes);
    hm_polytope_free(&hull);
    return status;
}

hm_status hm_obb_min(hm_points points, hm_obb *box) {
    return fit_least(points, box, NULL);
}

static hm_status fit(hm_call *call, const hm_body *body, hm_shape *shape) {
    shape->type = HM_SHAPE_OBB;
    return fit_least(body->points, &shape->obb, &call->work);
}

const hm_fit_module hm_fit_obb_min = {
    .info = {HM_FIT_INFO, .name = "obb-min", .guarantee = HM_HEURISTIC, .thread_safe = true,
             .summary = "the box of least volume, by branch and bound over all orientations"},
    .fit = fit,
};
