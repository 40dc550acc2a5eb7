/// How far a node's children reach along a direction, by both their boxes and their slabs.
#ifndef ALGORITHMS_MESH_BVH_PATCHES_H
#define ALGORITHMS_MESH_BVH_PATCHES_H

#include "algorithms/mesh/bvh/pair.h"

/// Boxes with their slabs.
typedef struct {
    boxes box;
    hm_eight3 normal;
    hm_eight low, high;
} patches;

HM_INLINE patches patch_at(const side *self, hm_bvh_slot slot) {
    const hm_bvh_node *node = hm_bvh_holder(self->tree, slot);
    unsigned lane = slot % HM_BVH_WIDTH;
    return (patches){box_at(self, slot), eight_pick3(node->normal, lane),
                     eight_splat(node->low[lane] * self->factor),
                     eight_splat(node->high[lane] * self->factor)};
}

HM_INLINE patches patches_in(const side *self, const hm_bvh_node *node) {
    hm_eight factor = eight_splat(self->factor);
    return (patches){children_of(self, node), eight_load3(node->normal),
                     eight_load(node->low) * factor, eight_load(node->high) * factor};
}

/// How far they reach from their centres. The slab bounds the part of `up` that is along its
/// normal, and the box the rest.
HM_INLINE hm_eight reach_of(const patches *p, hm_eight3 up) {
    hm_eight along = eight_dot(up, p->normal);
    hm_eight3 aside = {eight_multiply_add(-along, p->normal.x, up.x),
                       eight_multiply_add(-along, p->normal.y, up.y),
                       eight_multiply_add(-along, p->normal.z, up.z)};
    return eight_min(eight_dot(eight_abs3(up), p->box.half),
                     eight_dot(eight_abs3(aside), p->box.half) +
                         eight_max(along * p->low, along * p->high));
}

HM_INLINE hm_eight top_of(const patches *p, hm_eight3 up) {
    return eight_dot(up, p->box.center) + reach_of(p, up);
}

#endif
