/// The least discrete oriented polytope (Klosowski and others 1998).
#include "algorithms/shapes/dop.h"

#include "algorithms/bounds/extents_kernel.h"
#include "algorithms/core/points.h"

#include <hullmark/bounds.h>
#include <hullmark/modules/fit.h>

#include <math.h>

typedef struct {
    hm_dop blank, chunks[HM_MOST_CHUNKS];
} pass;

static void measure_chunk(void *context, size_t index, hm_points chunk) {
    pass *slabs = context;
    slabs->chunks[index] = slabs->blank;
    HM_DISPATCH(hm_slab_extents)(chunk, &slabs->chunks[index]);
}

hm_status hm_dop_fit(hm_points points, int k, hm_dop *dop) {
    if (!hm_points_valid(points) || !hm_dop_k_valid(k))
        return HM_INVALID;
    pass slabs;
    slabs.blank = (hm_dop){.k = k, .origin = points.data[0]};
    size_t chunks = hm_visit_chunks(points, measure_chunk, &slabs);
    *dop = slabs.chunks[0];
    for (int slab = 0; slab < k / 2; slab++) {
        for (size_t i = 1; i < chunks; i++) {
            dop->low[slab] = fmin(dop->low[slab], slabs.chunks[i].low[slab]);
            dop->high[slab] = fmax(dop->high[slab], slabs.chunks[i].high[slab]);
        }
        if (!isfinite(dop->high[slab] - dop->low[slab]))
            return HM_INVALID;
    }
    return HM_OK;
}

static hm_status fit(hm_call *call, const hm_body *body, hm_shape *shape) {
    shape->type = HM_SHAPE_DOP;
    hm_status status = hm_dop_fit(body->points, (int)call->parameters[0], &shape->dop);
    return status == HM_OK ? hm_dop_polytope(&shape->dop, &shape->polytope) : status;
}

static const hm_parameter parameters[] = {
    {"k", "faces: 6 axes, 8 corners, 14 axes and corners, 18 axes and edges, 26 all", 18,
     .choices = "6|8|14|18|26", .in_label = true},
    {0},
};

const hm_fit_module hm_fit_dop = {
    .info = {HM_FIT_INFO, .name = "dop", .guarantee = HM_EXACT, .thread_safe = true,
             .summary = "the least polytope with k faces of fixed directions",
             .citation = "Klosowski, Held, Mitchell, Sowizral and Zikan 1998",
             .parameters = parameters},
    .fit = fit,
};
