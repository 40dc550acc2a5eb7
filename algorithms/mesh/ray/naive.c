/// Every triangle in turn.
#include "algorithms/core/work.h"
#include "algorithms/mesh/ray/triangle.h"

#include <hullmark/modules/ray.h>

static hm_status try_all(const hm_body *body, const hm_ray *ray, hm_hit *hit, hm_work *work) {
    if (!hm_ray_valid(ray))
        return HM_INVALID;
    *hit = HM_MISS;
    for (uint32_t i = 0; i < body->triangle_count; i++)
        hm_try_triangle(body, i, ray, hit);
    HM_COUNT_WORK(work, triangle_tests, body->triangle_count);
    return HM_OK;
}

hm_status hm_naive_cast(const hm_body *body, const hm_ray *ray, hm_hit *hit, hm_work *work) {
    hm_status status = hm_mesh_check(body);
    return status == HM_OK ? try_all(body, ray, hit, work) : status;
}

static hm_status prepare(hm_call *call, const hm_body *body, void **state) {
    (void)call;
    *state = (void *)body;
    return hm_mesh_check(body);
}

static hm_status query(hm_call *call, void *state, const hm_ray *ray, hm_hit *hit) {
    return try_all(state, ray, hit, &call->work);
}

static void release(void *state) {
    (void)state;
}

const hm_ray_module hm_ray_naive = {
    .info = {HM_RAY_INFO, .name = "naive", .guarantee = HM_EXACT, .thread_safe = true,
             .summary = "every triangle in turn"},
    .prepare = prepare,
    .query = query,
    .release = release,
};
