/// Realigning a DOP from the corners of its polytope (Klosowski and others 1998).
#include "algorithms/hull/polytope.h"
#include "algorithms/shapes/dop.h"
#include "algorithms/shapes/moving.h"
#include "algorithms/shapes/realign_kernel.h"

#include <hullmark/move.h>

hm_status hm_dop_move(const hm_shape *dop, const hm_affine *transform, hm_dop *moved) {
    if (dop->type != HM_SHAPE_DOP || !hm_dop_k_valid(dop->dop.k) || !dop->polytope.vertex_count)
        return HM_INVALID;
    const hm_dop *local = &dop->dop;
    int k = local->k;
    hm_slabs slabs;
    hm_sphere around = {local->origin, 0};
    for (int slab = 0; slab < k / 2; slab++) {
        slabs.directions[slab] = hm_unrotate(transform->rows, hm_slab_direction(k, slab));
        around.radius += fabs(local->low[slab]) + fabs(local->high[slab]);
    }
    for (int slab = k / 2; slab < HM_PADDED_SLABS; slab++)
        slabs.directions[slab] = (hm_vec3){0, 0, 0};
    HM_DISPATCH(hm_realign)(hm_polytope_points(&dop->polytope), &local->origin, k / 2, &slabs);

    // No slab's direction is as long as 2, and a height is the difference of two rounded ones.
    double margin = 4 * hm_margin(transform, hm_rough_stretch(transform), around);
    moved->k = k;
    moved->origin = hm_affine_apply(transform, around.center);
    for (int slab = 0; slab < HM_DOP_MOST_SLABS; slab++) {
        moved->low[slab] = slab < k / 2 ? slabs.low[slab] - margin : 0;
        moved->high[slab] = slab < k / 2 ? slabs.high[slab] + margin : 0;
    }
    return HM_OK;
}
