/// CGAL's near-least box: a genetic search over rotations, on the hull's vertices.
#include "adapter.h"
#include "box.h"

#include <hullmark/modules/fit.h>

#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Optimal_bounding_box/oriented_bounding_box.h>

namespace {

using Kernel = CGAL::Exact_predicates_inexact_constructions_kernel;

/// CGAL's other answer is eight corners, from which a flat box's axes cannot be had.
hm_obb box_along(const Kernel::Aff_transformation_3 &rotation, hm_points points) {
    hm_obb box;
    for (int row = 0; row < 3; row++)
        box.axes[row] = {rotation.m(row, 0), rotation.m(row, 1), rotation.m(row, 2)};
    hm_vec3 origin = points.data[0], low = {0, 0, 0}, high = low;
    for (size_t i = 1; i < points.count; i++) {
        hm_vec3 local = hm_rotate(box.axes, hm_sub(points.data[i], origin));
        low = hm_min(low, local);
        high = hm_max(high, local);
    }
    box.center = hm_add(origin, hm_unrotate(box.axes, hm_scale(hm_add(low, high), 0.5)));
    for (int axis = 0; axis < 3; axis++)
        box.half_extents[axis] = hm_coordinate(hm_sub(high, low), axis) / 2;
    return in_order(box);
}

hm_status fit(hm_call *call, const hm_body *body, hm_shape *shape) try {
    if (body->points.count < 4) {
        std::snprintf(call->message, sizeof call->message, "CGAL refuses fewer than four points");
        return HM_UNSUPPORTED;
    }
    Kernel::Aff_transformation_3 rotation;
    CGAL::oriented_bounding_box(view_as<Kernel::Point_3>(body->points), rotation,
                                CGAL::parameters::use_convex_hull(true).random_seed(1));
    shape->type = HM_SHAPE_OBB;
    shape->obb = box_along(rotation, body->points);
    return HM_OK;
} catch (...) {
    return explain_exception(call);
}

} // namespace

extern "C" const hm_fit_module hm_fit_cgal_obb = {
    .info = {HM_FIT_INFO, .name = "cgal-obb", .summary = "a near-least box, by CGAL's search",
             .citation = "Chang, Gorissen and Melchior 2011", .guarantee = HM_HEURISTIC,
             .thread_safe = true, .library = LIBRARY, .counterpart = "obb-min"},
    .fit = fit,
};
