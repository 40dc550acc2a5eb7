/// The first hit of a ray.
#include "algorithms/mesh/bvh/query_kernel.h"

#include <hullmark/modules/ray.h>

hm_status hm_bvh_cast(const hm_bvh *tree, const hm_ray *ray, hm_hit *hit, hm_work *work) {
    return HM_DISPATCH(hm_bvh_find_hit)(tree, ray, hit, work);
}

static hm_status prepare(hm_call *call, const hm_body *body, void **state) {
    (void)call;
    hm_bvh *tree = NULL;
    hm_status status = hm_bvh_create(body, &tree);
    *state = tree;
    return status;
}

static hm_status query(hm_call *call, void *state, const hm_ray *ray, hm_hit *hit) {
    return hm_bvh_cast(state, ray, hit, &call->work);
}

static void release(void *state) {
    hm_bvh_free(state);
}

const hm_ray_module hm_ray_bvh = {
    .info = {HM_RAY_INFO, .name = "bvh", .guarantee = HM_EXACT, .thread_safe = true,
             .summary = "an eight-wide tree of boxes, nearest first"},
    .prepare = prepare,
    .query = query,
    .release = release,
};
