/// A box on the principal components of the hull's vertices, which interior points cannot sway.
#include "algorithms/hull/polytope.h"

#include <hullmark/bounds.h>
#include <hullmark/modules/fit.h>

hm_status hm_obb_hull_pca(hm_points points, hm_obb *box) {
    hm_polytope hull;
    hm_status status = hm_convex_hull(points, &hull);
    if (status != HM_OK)
        return status;
    status = hm_obb_pca(hm_polytope_points(&hull), box);
    hm_polytope_free(&hull);
    return status;
}

static hm_status fit(hm_call *call, const hm_body *body, hm_shape *shape) {
    (void)call;
    shape->type = HM_SHAPE_OBB;
    return hm_obb_hull_pca(body->points, &shape->obb);
}

const hm_fit_module hm_fit_obb_hull_pca = {
    .info = {HM_FIT_INFO, .name = "obb-hull-pca", .guarantee = HM_EXACT, .thread_safe = true,
             .summary = "box on the principal axes of the hull's vertices",
             .citation = "Gottschalk, Lin and Manocha 1996"},
    .axes = HM_AXES_HULL_PCA,
    .fit = fit,
};
