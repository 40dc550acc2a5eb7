/// What the modules of `overlap` keep of a body.
#ifndef ALGORITHMS_PROXIES_FITTED_H
#define ALGORITHMS_PROXIES_FITTED_H

#include <hullmark/bounds.h>
#include <hullmark/modules/overlap.h>

typedef struct {
    hm_shape shape;
    hm_convex *hull; ///< NULL, or the shape's polytope laid out for support queries.
    int k;           ///< For a module that builds DOPs around the hull.
} hm_fitted;

/// Ends a prepare(): if the fit went well, takes its shape over as a new hm_fitted.
hm_status hm_fitted_keep(hm_status status, hm_shape *shape, void **proxy);

/// Each is a prepare() that several modules share.
hm_status hm_fitted_aabb(hm_call *call, const hm_body *body, void **proxy);
hm_status hm_fitted_hull(hm_call *call, const hm_body *body, void **proxy);

void hm_fitted_release(void *proxy);

/// The show_parts() of a module that carries its one shape exactly.
const hm_shape *hm_fitted_parts(const void *proxy, size_t *count);

static inline const hm_shape *hm_fitted_shape(const void *proxy) {
    return &((const hm_fitted *)proxy)->shape;
}

/// Defines a module's test() by a function of two moved proxies.
#define HM_DEFINE_TEST(name, function)                                                             \
    static hm_status name(hm_call *call, const void *a, const void *b, hm_gjk_cache *cache,        \
                          bool *overlap) {                                                         \
        (void)call, (void)cache;                                                                   \
        *overlap = function(a, b);                                                                 \
        return HM_OK;                                                                              \
    }

#endif
