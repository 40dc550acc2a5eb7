/// The state of a module that works on two tuned trees.
#ifndef ALGORITHMS_MESH_BVH_TREES_H
#define ALGORITHMS_MESH_BVH_TREES_H

#include <hullmark/mesh.h>
#include <hullmark/module.h>

#include <stdlib.h>
#include <string.h>

typedef struct {
    hm_bvh *a, *b;
    hm_bvh_cache cache;
} hm_bvh_trees;

static inline void hm_bvh_trees_release(void *state) {
    hm_bvh_trees *pair = state;
    hm_bvh_free(pair->a);
    hm_bvh_free(pair->b);
    free(pair);
}

static inline hm_status hm_bvh_trees_prepare(hm_call *call, const hm_body *a, const hm_body *b,
                                             void **state) {
    hm_bvh_trees *pair = calloc(1, sizeof *pair);
    if (!pair)
        return HM_NO_MEMORY;
    hm_status status = hm_bvh_create(a, &pair->a);
    if (status == HM_OK)
        status = hm_bvh_create(b, &pair->b);
    if (status == HM_OK)
        *state = pair;
    else
        hm_bvh_trees_release(pair);
    if (status == HM_UNSUPPORTED)
        strcpy(call->message, "a body has no triangles");
    return status;
}

#endif
