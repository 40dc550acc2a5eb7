/// The task `pairs`: which of many moving boxes overlap, frame by frame.
#ifndef HULLMARK_MODULES_PAIRS_H
#define HULLMARK_MODULES_PAIRS_H

#include <hullmark/module.h>
#include <hullmark/pairs.h>

/// All three functions are required. Boxes are valid only during the call that gets them. Their
/// count never changes, and each keeps its index.
typedef struct {
    hm_module_info info;
    /// It builds on earlier frames, so the harness never has it skip any.
    bool coherent;
    /// Timed as set-up. The boxes are where they start. `call` stays valid until release().
    hm_status (*prepare)(hm_call *call, const hm_aabb *boxes, size_t count, void **state);
    /// Timed: the update and the query of one frame. The list comes empty. Add each pair of boxes
    /// that overlap or touch, once and in any order, with hm_pair_list_add().
    hm_status (*query)(hm_call *call, void *state, const hm_aabb *boxes, size_t count,
                       hm_pair_list *pairs);
    void (*release)(void *state);
} hm_pairs_module;

#define HM_PAIRS_VERSION 1
#define HM_PAIRS_INFO .size = sizeof(hm_pairs_module), .task = "pairs", .version = HM_PAIRS_VERSION

#endif
