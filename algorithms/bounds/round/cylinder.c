/// A cylinder of least volume. A flat body gets the smaller of a disc and a rectangle, which is the
/// section of a cylinder that lies in its plane.
#include "algorithms/bounds/round/rod.h"
#include "algorithms/hull/polytope.h"

#include <hullmark/bounds.h>
#include <hullmark/modules/fit.h>

static hm_rod_cost volume(double r, double h) {
    return (hm_rod_cost){2 * M_PI * r * r * h, 4 * M_PI * r * h, 2 * M_PI * r * r};
}

/// The least cylinder about a line.
static hm_cylinder about(hm_vec3 point, hm_vec3 axis, hm_points vertices) {
    hm_segment line = {point, axis, INFINITY};
    double low = hm_segment_foot(&line, vertices.data[0]), high = low;
    for (size_t i = 1; i < vertices.count; i++) {
        double along = hm_segment_foot(&line, vertices.data[i]);
        low = along < low ? along : low;
        high = along > high ? along : high;
    }
    line.center = hm_add_scaled(point, axis, (low + high) / 2);
    return (hm_cylinder){line.center, axis, (high - low) / 2, hm_segment_reach(&line, vertices)};
}

static hm_status fit_flat(hm_points vertices, hm_vec3 normal, hm_cylinder *cylinder) {
    hm_sphere circle;
    hm_obb rectangle;
    hm_status status = hm_sphere_min(vertices, &circle);
    if (status == HM_OK)
        status = hm_obb_min(vertices, &rectangle);
    if (status != HM_OK)
        return status;
    const double *half = rectangle.half_extents;
    *cylinder = M_PI * circle.radius * circle.radius <= 4 * half[0] * half[1]
                    ? about(circle.center, normal, vertices)
                    : about(rectangle.center, rectangle.axes[0], vertices);
    return HM_OK;
}

static hm_status fit_vertices(hm_points vertices, hm_cylinder *cylinder) {
    hm_spread spread;
    hm_status status = hm_spread_of(vertices, &spread);
    if (status != HM_OK)
        return status;
    if (spread.dimension == 2)
        return fit_flat(vertices, spread.axes[2], cylinder);
    hm_segment line;
    status = hm_rod_search(vertices, &spread, &(hm_rod_kind){volume, .round_ends = false}, &line);
    *cylinder = about(line.center, line.axis, vertices);
    return status;
}

hm_status hm_cylinder_fit(hm_points points, hm_cylinder *cylinder) {
    hm_polytope hull;
    hm_status status = hm_convex_hull(points, &hull);
    if (status != HM_OK)
        return status;
    status = fit_vertices(hm_polytope_points(&hull), cylinder);
    hm_polytope_free(&hull);
    return status;
}

static hm_status fit(hm_call *call, const hm_body *body, hm_shape *shape) {
    (void)call;
    shape->type = HM_SHAPE_CYLINDER;
    return hm_cylinder_fit(body->points, &shape->cylinder);
}

const hm_fit_module hm_fit_cylinder = {
    .info = {HM_FIT_INFO, .name = "cylinder", .guarantee = HM_HEURISTIC, .thread_safe = true,
             .summary = "the least cylinder that a search of all axes finds"},
    .fit = fit,
};
