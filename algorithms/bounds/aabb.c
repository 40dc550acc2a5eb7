/// The axis-aligned bounding box.
#include "algorithms/bounds/extents_kernel.h"
#include "algorithms/bounds/merge.h"
#include "algorithms/core/points.h"

#include <hullmark/bounds.h>
#include <hullmark/modules/fit.h>

static void measure_chunk(void *boxes, size_t index, hm_points chunk) {
    ((hm_aabb *)boxes)[index] = HM_DISPATCH(hm_axis_extents)(chunk);
}

hm_status hm_aabb_fit(hm_points points, hm_aabb *box) {
    if (!hm_points_valid(points))
        return HM_INVALID;
    hm_aabb boxes[HM_MOST_CHUNKS];
    *box = hm_aabb_around(boxes, hm_visit_chunks(points, measure_chunk, boxes));
    return hm_finite(box->min) && hm_finite(box->max) ? HM_OK : HM_INVALID;
}

static hm_status fit(hm_call *call, const hm_body *body, hm_shape *shape) {
    (void)call;
    shape->type = HM_SHAPE_AABB;
    return hm_aabb_fit(body->points, &shape->aabb);
}

const hm_fit_module hm_fit_aabb = {
    .info = {HM_FIT_INFO, .name = "aabb", .guarantee = HM_EXACT, .thread_safe = true,
             .summary = "the least axis-aligned box"},
    .fit = fit,
};
