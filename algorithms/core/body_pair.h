/// The state of a distance module that needs no set-up.
#ifndef ALGORITHMS_CORE_BODY_PAIR_H
#define ALGORITHMS_CORE_BODY_PAIR_H

#include <hullmark/module.h>

#include <stdlib.h>

typedef struct {
    hm_points a, b;
} hm_body_pair;

/// A module's prepare(), to which free() is the release().
static inline hm_status hm_body_pair_prepare(hm_call *call, const hm_body *a, const hm_body *b,
                                             void **state) {
    (void)call;
    hm_body_pair *pair = malloc(sizeof *pair);
    if (!pair)
        return HM_NO_MEMORY;
    *pair = (hm_body_pair){a->points, b->points};
    *state = pair;
    return HM_OK;
}

#endif
