#include "algorithms/pairs/sweep_prune/few.h"

#include "algorithms/core/try.h"

/// Insertion takes one pass where the order has hardly changed.
static void sort(const hm_aabb *boxes, hm_few_order *order) {
    for (size_t i = 1; i < order->count; i++) {
        uint8_t box = order->boxes[i];
        size_t place = i;
        for (; place > 0 && boxes[order->boxes[place - 1]].min.x > boxes[box].min.x; place--)
            order->boxes[place] = order->boxes[place - 1];
        order->boxes[place] = box;
    }
}

hm_status hm_sweep_few(const hm_pairing *pairing, size_t count, hm_few_order *order) {
    const hm_aabb *boxes = pairing->boxes;
    HM_ENSURE(hm_check_boxes(boxes, count));
    for (size_t i = 0; count != order->count && i < count; i++)
        order->boxes[i] = (uint8_t)i;
    order->count = count;
    sort(boxes, order);
    for (const uint8_t *a = order->boxes, *end = a + count; a < end; a++) {
        const hm_aabb box = boxes[*a];
        const uint8_t *b = a + 1;
        for (; b < end && boxes[*b].min.x <= box.max.x; b++)
            if (hm_boxes_meet(&box, &boxes[*b]))
                HM_ENSURE(hm_pair_list_add(pairing->pairs, hm_ordered_pair(*a, *b)));
        pairing->work->box_tests += (size_t)(b - a - 1);
    }
    return HM_OK;
}
