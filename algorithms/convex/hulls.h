/// The state of a module that answers for two bodies' hulls.
#ifndef ALGORITHMS_CONVEX_HULLS_H
#define ALGORITHMS_CONVEX_HULLS_H

#include <hullmark/distance.h>
#include <hullmark/module.h>

#include <stdlib.h>

typedef struct {
    hm_convex *a, *b;
    hm_gjk_cache cache;
} hm_hulls;

static inline void hm_hulls_release(void *state) {
    hm_hulls *hulls = state;
    hm_convex_free(hulls->a);
    hm_convex_free(hulls->b);
    free(hulls);
}

static inline hm_status hm_hulls_prepare(hm_call *call, const hm_body *a, const hm_body *b,
                                         void **state) {
    (void)call;
    hm_hulls *hulls = calloc(1, sizeof *hulls);
    if (!hulls)
        return HM_NO_MEMORY;
    hm_status status = hm_convex_create(a->points, &hulls->a);
    if (status == HM_OK)
        status = hm_convex_create(b->points, &hulls->b);
    if (status == HM_OK)
        *state = hulls;
    else
        hm_hulls_release(hulls);
    return status;
}

#endif
