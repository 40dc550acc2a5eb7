#include "algorithms/mesh/bvh/tree.h"

#include "algorithms/core/points.h"
#include "algorithms/mesh/triangles.h"

#include <hullmark/bounds.h>

#include <stdlib.h>

static hm_status round_points(hm_bvh *tree) {
    hm_aabb box;
    hm_status status = hm_aabb_fit(tree->body.points, &box);
    if (status != HM_OK)
        return status;
    hm_vec3 half = hm_scale(hm_sub(box.max, box.min), 0.5);
    tree->origin = hm_add(box.min, half);
    tree->unit = fmax(2 * fmax(half.x, fmax(half.y, half.z)), 0x1p-500);
    if (!(tree->unit < 0x1p500))
        return HM_INVALID;
    double per_unit = 1 / tree->unit;
    for (size_t i = 0; i < tree->body.points.count; i++) {
        hm_vec3 p = hm_scale(hm_sub(tree->body.points.data[i], tree->origin), per_unit);
        tree->points[i] = (hm_bvh_point){(float)p.x, (float)p.y, (float)p.z, 0};
    }
    return HM_OK;
}

hm_status hm_bvh_create(const hm_body *body, hm_bvh **tree) {
    hm_status status = hm_mesh_check(body);
    if (status != HM_OK)
        return status;
    hm_bvh *made = calloc(1, sizeof *made);
    if (!made)
        return HM_NO_MEMORY;
    made->body = *body;
    made->points = aligned_alloc(sizeof *made->points, body->points.count * sizeof *made->points);
    status = made->points ? round_points(made) : HM_NO_MEMORY;
    if (status == HM_OK)
        status = HM_DISPATCH(hm_bvh_divide)(made);
    if (status != HM_OK) {
        hm_bvh_free(made);
        return status;
    }
    HM_DISPATCH(hm_bvh_fit)(made);
    *tree = made;
    return HM_OK;
}

hm_status hm_bvh_refit(hm_bvh *tree, hm_points points) {
    if (points.count != tree->body.points.count || !hm_points_finite(points))
        return HM_INVALID;
    tree->body.points = points;
    hm_status status = round_points(tree);
    if (status == HM_OK)
        HM_DISPATCH(hm_bvh_fit)(tree);
    return status;
}

void hm_bvh_free(hm_bvh *tree) {
    if (!tree)
        return;
    free(tree->points);
    free(tree->nodes);
    free(tree->leaves);
    free(tree->leaf_triangles);
    free(tree);
}
