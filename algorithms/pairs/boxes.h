/// What every structure does with boxes.
#ifndef ALGORITHMS_PAIRS_BOXES_H
#define ALGORITHMS_PAIRS_BOXES_H

#include <hullmark/modules/pairs.h>
#include <hullmark/vector.h>

/// One frame's question, and where its answer goes.
typedef struct {
    const hm_aabb *boxes;
    hm_pair_list *pairs;
    hm_work *work;
} hm_pairing;

/// Two comparisons at a time, and no branches, which near neighbours would make unpredictable.
static inline bool hm_boxes_meet(const hm_aabb *a, const hm_aabb *b) {
    typedef double two __attribute__((vector_size(16)));
    typedef uint64_t mask __attribute__((vector_size(16)));
    mask apart = (mask)((two){a->min.x, a->min.y} > (two){b->max.x, b->max.y}) |
                 (mask)((two){b->min.x, b->min.y} > (two){a->max.x, a->max.y}) |
                 (mask)((two){a->min.z, b->min.z} > (two){b->max.z, a->max.z});
    return !(apart[0] | apart[1]);
}

static inline hm_pair hm_ordered_pair(uint32_t a, uint32_t b) {
    return (hm_pair){a < b ? a : b, a < b ? b : a};
}

static inline bool hm_span_valid(double low, double high) {
    return -HM_FARTHEST_BOX <= low && low <= high && high <= HM_FARTHEST_BOX;
}

static inline hm_status hm_check_boxes(const hm_aabb *boxes, size_t count) {
    for (const hm_aabb *box = boxes; box < boxes + count; box++)
        if (!hm_span_valid(box->min.x, box->max.x) || !hm_span_valid(box->min.y, box->max.y) ||
            !hm_span_valid(box->min.z, box->max.z))
            return HM_INVALID;
    return HM_OK;
}

#endif
