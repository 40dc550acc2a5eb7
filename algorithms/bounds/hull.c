/// The convex hull as a proxy. The algorithm is in hull/.
#include <hullmark/bounds.h>
#include <hullmark/modules/fit.h>

static hm_status fit(hm_call *call, const hm_body *body, hm_shape *shape) {
    (void)call;
    shape->type = HM_SHAPE_HULL;
    return hm_convex_hull(body->points, &shape->polytope);
}

const hm_fit_module hm_fit_hull = {
    .info = {HM_FIT_INFO, .name = "hull", .guarantee = HM_EXACT, .thread_safe = true,
             .summary = "the exact convex hull", .citation = "Barber, Dobkin and Huhdanpaa 1996"},
    .fit = fit,
};
