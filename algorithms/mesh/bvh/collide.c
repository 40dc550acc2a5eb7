#include "algorithms/mesh/bvh/query_kernel.h"
#include "algorithms/mesh/bvh/trees.h"

#include <hullmark/modules/collide.h>

hm_status hm_bvh_collide(const hm_bvh *a, const hm_bvh *b, const hm_pose *pose,
                         hm_contacts_wanted wanted, hm_bvh_cache *cache, hm_pair_list *contacts,
                         hm_work *work) {
    return HM_DISPATCH(hm_bvh_find_contacts)(a, b, pose, wanted, cache, contacts, work);
}

enum { WARM, REFIT };

static const hm_parameter parameters[] = {
    [WARM] = {"warm", "1 first looks around the last frame's contact", 1, 0, 1, .whole = true},
    [REFIT] = {"refit", "when a mesh bends, 1 refits its tree and 0 rebuilds it", 1, 0, 1,
               .whole = true},
    {0},
};

static hm_status rebuild(hm_bvh **tree, hm_points points) {
    hm_body body = {points, (*tree)->body.triangles, (*tree)->body.triangle_count};
    hm_bvh_free(*tree);
    *tree = NULL;
    return hm_bvh_create(&body, tree);
}

static hm_status deform(hm_call *call, void *state, hm_points a, hm_points b) {
    hm_bvh_trees *trees = state;
    bool refits = call->parameters[REFIT] != 0;
    hm_status status = refits ? hm_bvh_refit(trees->a, a) : rebuild(&trees->a, a);
    if (status != HM_OK)
        return status;
    return refits ? hm_bvh_refit(trees->b, b) : rebuild(&trees->b, b);
}

static hm_status query(hm_call *call, void *state, const hm_pose *pose, hm_contacts_wanted wanted,
                       hm_pair_list *contacts) {
    hm_bvh_trees *trees = state;
    hm_bvh_cache *cache = call->parameters[WARM] != 0 ? &trees->cache : NULL;
    return hm_bvh_collide(trees->a, trees->b, pose, wanted, cache, contacts, &call->work);
}

const hm_collide_module hm_collide_bvh = {
    .info = {HM_COLLIDE_INFO, .name = "bvh", .guarantee = HM_EXACT, .thread_safe = true,
             .summary = "two eight-wide trees of boxes, with eight triangles a leaf",
             .parameters = parameters},
    .prepare = hm_bvh_trees_prepare,
    .deform = deform,
    .query = query,
    .release = hm_bvh_trees_release,
};
