/// A capsule of least volume. Both ends of its segment are free, and its radius follows from them.
#include "algorithms/bounds/round/rod.h"
#include "algorithms/hull/polytope.h"

#include <hullmark/bounds.h>
#include <hullmark/modules/fit.h>

static hm_rod_cost volume(double r, double h) {
    return (hm_rod_cost){M_PI * r * r * (2 * h + 4 * r / 3), 4 * M_PI * r * (h + r),
                         2 * M_PI * r * r};
}

/// In a plane through the axis.
static hm_rod_cost area(double r, double h) {
    return (hm_rod_cost){r * (4 * h + M_PI * r), 4 * h + 2 * M_PI * r, 4 * r};
}

static hm_status fit_vertices(hm_points vertices, hm_capsule *capsule) {
    hm_spread spread;
    hm_status status = hm_spread_of(vertices, &spread);
    if (status != HM_OK)
        return status;
    hm_rod_kind kind = {spread.dimension == 2 ? area : volume, .round_ends = true};
    hm_segment segment;
    hm_sphere sphere;
    status = hm_rod_search(vertices, &spread, &kind, &segment);
    if (status == HM_OK)
        status = hm_sphere_min(vertices, &sphere);
    if (status != HM_OK)
        return status;

    // A search only approaches the sphere, which is the capsule of no length.
    double radius = hm_segment_reach(&segment, vertices);
    if (kind.cost(sphere.radius, 0).value <= kind.cost(radius, segment.half_length).value)
        *capsule = (hm_capsule){sphere.center, segment.axis, 0, sphere.radius};
    else
        *capsule = (hm_capsule){segment.center, segment.axis, segment.half_length, radius};
    return HM_OK;
}

hm_status hm_capsule_fit(hm_points points, hm_capsule *capsule) {
    hm_polytope hull;
    hm_status status = hm_convex_hull(points, &hull);
    if (status != HM_OK)
        return status;
    status = fit_vertices(hm_polytope_points(&hull), capsule);
    hm_polytope_free(&hull);
    return status;
}

static hm_status fit(hm_call *call, const hm_body *body, hm_shape *shape) {
    (void)call;
    shape->type = HM_SHAPE_CAPSULE;
    return hm_capsule_fit(body->points, &shape->capsule);
}

const hm_fit_module hm_fit_capsule = {
    .info = {HM_FIT_INFO, .name = "capsule", .guarantee = HM_HEURISTIC, .thread_safe = true,
             .summary = "the least capsule that a search of all axes finds"},
    .fit = fit,
};
