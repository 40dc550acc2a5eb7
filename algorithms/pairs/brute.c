/// Every box against every other.
#include "algorithms/core/try.h"
#include "algorithms/pairs/boxes.h"
#include "algorithms/pairs/room.h"

static hm_status query(hm_call *call, void *state, const hm_aabb *boxes, size_t count,
                       hm_pair_list *pairs) {
    (void)state;
    HM_ENSURE(hm_check_boxes(boxes, count));
    for (uint32_t a = 0; a < count; a++) {
        const hm_aabb box = boxes[a];
        for (uint32_t b = a + 1; b < count; b++)
            if (hm_boxes_meet(&box, &boxes[b]))
                HM_ENSURE(hm_pair_list_add(pairs, (hm_pair){a, b}));
    }
    call->work.box_tests += count * (count - 1) / 2;
    return HM_OK;
}

const hm_pairs_module hm_pairs_brute = {
    .info = {HM_PAIRS_INFO, .name = "brute", .summary = "every box against every other",
             .guarantee = HM_EXACT, .thread_safe = true,
             .size_limit = 2 * 20000}, // A box is two points.
    .prepare = hm_room_prepare,
    .query = query,
    .release = hm_room_release,
};
