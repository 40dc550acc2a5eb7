#include "algorithms/proxies/fitted.h"

#include "algorithms/hull/polytope.h"

#include <stdlib.h>

hm_status hm_fitted_keep(hm_status status, hm_shape *shape, void **proxy) {
    if (status != HM_OK)
        return status;
    hm_fitted fitted = {*shape};
    if (shape->type == HM_SHAPE_HULL)
        status = hm_convex_create(hm_polytope_points(&shape->polytope), &fitted.hull);
    hm_fitted *kept = status == HM_OK ? malloc(sizeof *kept) : NULL;
    if (!kept) {
        hm_convex_free(fitted.hull);
        hm_shape_free(shape);
        return status == HM_OK ? HM_NO_MEMORY : status;
    }
    *kept = fitted;
    *proxy = kept;
    return HM_OK;
}

hm_status hm_fitted_aabb(hm_call *call, const hm_body *body, void **proxy) {
    (void)call;
    hm_shape shape = {HM_SHAPE_AABB};
    return hm_fitted_keep(hm_aabb_fit(body->points, &shape.aabb), &shape, proxy);
}

hm_status hm_fitted_hull(hm_call *call, const hm_body *body, void **proxy) {
    (void)call;
    hm_shape shape = {HM_SHAPE_HULL};
    return hm_fitted_keep(hm_convex_hull(body->points, &shape.polytope), &shape, proxy);
}

void hm_fitted_release(void *proxy) {
    hm_fitted *fitted = proxy;
    hm_convex_free(fitted->hull);
    hm_shape_free(&fitted->shape);
    free(fitted);
}

const hm_shape *hm_fitted_parts(const void *proxy, size_t *count) {
    *count = 1;
    return hm_fitted_shape(proxy);
}
