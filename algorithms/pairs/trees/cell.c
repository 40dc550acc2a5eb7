#include "algorithms/pairs/trees/cell.h"

#include "algorithms/core/try.h"

hm_cell hm_root_cell(hm_room *room, size_t count) {
    size_t most = count * 7 / 2 + 2; // 1 + 0.71 + 0.71² + ..., and a filter writes one too many.
    hm_member *members = hm_room_fit(room, most * sizeof *members);
    for (uint32_t i = 0; members && i < count; i++)
        members[i] = (hm_member){i};
    return (hm_cell){members, count};
}

hm_status hm_pair_members(const hm_pairing *pairing, hm_cell cell) {
    const hm_aabb *boxes = pairing->boxes;
    for (const hm_member *a = cell.members, *end = a + cell.count; a < end; a++) {
        const hm_aabb box = boxes[a->box];
        for (const hm_member *b = a + 1; b < end; b++)
            if (hm_boxes_meet(&box, &boxes[b->box]) && !(a->copied & b->copied))
                HM_ENSURE(hm_pair_list_add(pairing->pairs, hm_ordered_pair(a->box, b->box)));
    }
    pairing->work->box_tests += cell.count * (cell.count - 1) / 2;
    pairing->work->nodes++;
    return HM_OK;
}
