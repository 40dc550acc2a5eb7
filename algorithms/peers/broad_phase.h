/// The functions of a module of `pairs`, around a class that is constructed from the parameters and
/// the first boxes, and has find(boxes, pairs).
#ifndef ALGORITHMS_PEERS_BROAD_PHASE_H
#define ALGORITHMS_PEERS_BROAD_PHASE_H

#include "exception.h"

#include <hullmark/modules/pairs.h>

#include <span>

using box_span = std::span<const hm_aabb>;

/// Calls out of the plug-in only when the list must grow.
inline void add_pair(hm_pair_list *list, size_t a, size_t b) {
    hm_pair pair = {uint32_t(a), uint32_t(b)};
    if (list->count < list->capacity)
        list->pairs[list->count++] = pair;
    else if (hm_pair_list_add(list, pair) != HM_OK)
        throw std::bad_alloc();
}

template <class broad_phase>
hm_status prepare_scene(hm_call *call, const hm_aabb *boxes, size_t count, void **state) try {
    *state = new broad_phase(call->parameters, {boxes, count});
    return HM_OK;
} catch (...) {
    return explain_exception(call);
}

template <class broad_phase>
hm_status query_scene(hm_call *call, void *state, const hm_aabb *boxes, size_t count,
                      hm_pair_list *pairs) try {
    static_cast<broad_phase *>(state)->find({boxes, count}, pairs);
    return HM_OK;
} catch (...) {
    return explain_exception(call);
}

template <class broad_phase> void release_scene(void *state) {
    delete static_cast<broad_phase *>(state);
}

#endif
