/// The distance between surfaces, and from a point to a surface.
#include "algorithms/mesh/bvh/query_kernel.h"
#include "algorithms/mesh/bvh/trees.h"

#include <hullmark/modules/distance.h>
#include <hullmark/vector.h>

hm_status hm_bvh_distance(const hm_bvh *a, const hm_bvh *b, const hm_pose *pose,
                          hm_bvh_cache *cache, hm_gap *gap, hm_pair *between, hm_work *work) {
    return HM_DISPATCH(hm_bvh_find_gap)(a, b, pose, cache, gap, between, work);
}

/// A point is a mesh of one collapsed triangle.
hm_status hm_bvh_nearest(const hm_bvh *tree, hm_vec3 point, hm_vec3 *nearest, uint32_t *triangle) {
    hm_bvh_node root = {.leaf_size = {1}, .count = 1};
    hm_bvh_leaf leaf = {0};
    hm_bvh single = {{{&point, 1}, &(hm_triangle){{0, 0, 0}}, 1}, point, 0, &root, &leaf, 1, 1};
    hm_pose identity = hm_pose_identity();
    hm_gap gap;
    hm_pair between;
    hm_status status = hm_bvh_distance(tree, &single, &identity, NULL, &gap, &between, NULL);
    if (status != HM_OK)
        return status;
    *nearest = gap.point_a;
    if (triangle)
        *triangle = between.a;
    return HM_OK;
}

static hm_status query(hm_call *call, void *state, const hm_pose *pose, hm_gap *gap) {
    hm_bvh_trees *pair = state;
    hm_bvh_cache *cache = call->parameters[0] != 0 ? &pair->cache : NULL;
    return hm_bvh_distance(pair->a, pair->b, pose, cache, gap, NULL, &call->work);
}

static const hm_parameter parameters[] = {
    {"warm", "1 starts from the last frame's nearest triangles", 1, 0, 1, .whole = true},
    {0},
};

const hm_distance_module hm_distance_bvh = {
    .info = {HM_DISTANCE_INFO, .name = "bvh", .guarantee = HM_EXACT, .thread_safe = true,
             .summary = "the nearest triangles, through two eight-wide trees of boxes",
             .parameters = parameters},
    .measures = HM_MEASURES_SURFACES,
    .prepare = hm_bvh_trees_prepare,
    .query = query,
    .release = hm_bvh_trees_release,
};
