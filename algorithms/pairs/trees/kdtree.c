/// A kd-tree (Bentley 1975): each cell is cut at its median box, across its roomiest axis.
#include "algorithms/core/try.h"
#include "algorithms/pairs/trees/partition.h"

static hm_status query(hm_call *call, void *state, const hm_aabb *boxes, size_t count,
                       hm_pair_list *pairs) {
    HM_ENSURE(hm_check_boxes(boxes, count));
    return hm_partition(&(hm_pairing){boxes, pairs, &call->work}, hm_root_cell(state, count), NULL);
}

const hm_pairs_module hm_pairs_kdtree = {
    .info = {HM_PAIRS_INFO, .name = "kdtree", .summary = "cells cut at the median, across an axis",
             .citation = "Bentley 1975", .guarantee = HM_EXACT, .thread_safe = true},
    .prepare = hm_room_prepare,
    .query = query,
    .release = hm_room_release,
};
