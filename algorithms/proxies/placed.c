/// The proxies that have no test of their own. They are placed exactly, and tested by GJK.
#include "algorithms/proxies/fitted.h"

#define ELLIPSOID_EPS 1e-3 // As the module of `fit` has it.

static hm_status place(const void *proxy, const hm_affine *transform, void *moved) {
    const hm_fitted *fitted = proxy;
    *(hm_placed *)moved = fitted->hull ? hm_place_hull(fitted->hull, transform)
                                       : hm_place_shape(&fitted->shape, transform);
    return HM_OK;
}

static hm_status test(hm_call *call, const void *a, const void *b, hm_gjk_cache *cache,
                      bool *overlap) {
    return hm_gjk_overlap(a, b, cache, overlap, &call->work);
}

#define PLACED_MODULE(fit, ...)                                                                    \
    {                                                                                              \
        .info = {HM_OVERLAP_INFO, .guarantee = HM_EXACT, .thread_safe = true,                      \
                 .citation = "Gilbert, Johnson and Keerthi 1988; van den Bergen 1999",             \
                 __VA_ARGS__},                                                                     \
        .moved_size = sizeof(hm_placed), .prepare = (fit), .update = place, .test = test,          \
        .release = hm_fitted_release, .show_parts = hm_fitted_parts,                               \
    }

static hm_status fit_cylinder(hm_call *call, const hm_body *body, void **proxy) {
    (void)call;
    hm_shape shape = {HM_SHAPE_CYLINDER};
    return hm_fitted_keep(hm_cylinder_fit(body->points, &shape.cylinder), &shape, proxy);
}

const hm_overlap_module hm_overlap_cylinder =
    PLACED_MODULE(fit_cylinder, .name = "cylinder", .summary = "a cylinder, tested by GJK");

static hm_status fit_ellipsoid(hm_call *call, const hm_body *body, void **proxy) {
    (void)call;
    hm_shape shape = {HM_SHAPE_ELLIPSOID};
    return hm_fitted_keep(hm_ellipsoid_fit(body->points, ELLIPSOID_EPS, &shape.ellipsoid), &shape,
                          proxy);
}

const hm_overlap_module hm_overlap_ellipsoid = PLACED_MODULE(
    fit_ellipsoid, .name = "ellipsoid", .summary = "the least ellipsoid, tested by GJK");

const hm_overlap_module hm_overlap_hull =
    PLACED_MODULE(hm_fitted_hull, .name = "hull", .summary = "the convex hull, tested by GJK");

static hm_status fit_capped(hm_call *call, const hm_body *body, void **proxy) {
    hm_shape shape = {HM_SHAPE_HULL};
    return hm_fitted_keep(
        hm_hull_capped(body->points, (size_t)call->parameters[0], &shape.polytope), &shape, proxy);
}

static const hm_parameter capped_parameters[] = {
    {"vertices", "the most vertices that the proxy may have", 64, 4, HM_MOST_POINTS, .whole = true},
    {0},
};

const hm_overlap_module hm_overlap_hull_capped =
    PLACED_MODULE(fit_capped, .name = "hull-capped",
                  .summary = "a polytope of few vertices around the hull, tested by GJK",
                  .parameters = capped_parameters);
