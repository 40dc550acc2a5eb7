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

typedef double hm_two __attribute__((vector_size(16)));
typedef uint64_t hm_two_mask __attribute__((vector_size(16)));

/// A mask of the lanes in which a <= b, which a NaN never is.
static inline hm_two_mask hm_in_order(hm_two a, hm_two b) {
    return (hm_two_mask)(a <= b);
}

/// Two comparisons at a time, and no branches, which near neighbours would make unpredictable.
static inline bool hm_boxes_meet(const hm_aabb *a, const hm_aabb *b) {
    hm_two_mask meet = hm_in_order((hm_two){a->min.x, a->min.y}, (hm_two){b->max.x, b->max.y}) &
                       hm_in_order((hm_two){b->min.x, b->min.y}, (hm_two){a->max.x, a->max.y}) &
                       hm_in_order((hm_two){a->min.z, b->min.z}, (hm_two){b->max.z, a->max.z});
    return meet[0] & meet[1];
}

static inline hm_pair hm_ordered_pair(uint32_t a, uint32_t b) {
    return (hm_pair){a < b ? a : b, a < b ? b : a};
}

/// Both lanes are set if it is a box, and within the limits.
static inline hm_two_mask hm_box_validity(const hm_aabb *box) {
    const hm_two far = {HM_FARTHEST_BOX, HM_FARTHEST_BOX};
    hm_two low = {box->min.x, box->min.y}, high = {box->max.x, box->max.y};
    return hm_in_order(-far, low) & hm_in_order(low, high) & hm_in_order(high, far) &
           hm_in_order((hm_two){-far[0], box->min.z}, (hm_two){box->min.z, box->max.z}) &
           hm_in_order((hm_two){box->max.z, box->max.z}, far);
}

static inline hm_status hm_check_boxes(const hm_aabb *boxes, size_t count) {
    hm_two_mask valid = {1, 1};
    for (size_t i = 0; i < count; i++)
        valid &= hm_box_validity(&boxes[i]);
    return valid[0] & valid[1] ? HM_OK : HM_INVALID;
}

#endif
