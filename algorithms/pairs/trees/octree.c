/// An octree (Meagher 1982) whose cells shrink to their boxes before they are halved, so that empty
/// space costs no levels. An axis on which halving gains nothing is left whole: a flat world gets a
/// quadtree.
#include "algorithms/core/try.h"
#include "algorithms/pairs/trees/cell.h"

/// Sets of axes are three bits. An octant is the set of those on which it is the upper half.
/// A member's `sides` are the axes on which it is below the centre, then those on which it is
/// above.
typedef struct {
    unsigned axes;    ///< That are cut.
    unsigned fullest; ///< The octant on the fuller side of each.
} split;

/// Midway from the first box's end to the last one's beginning, which a floor does not move.
static hm_vec3 center_of(const hm_aabb *boxes, hm_cell cell) {
    hm_vec3 low = boxes[cell.members->box].max, high = boxes[cell.members->box].min;
    for (const hm_member *m = cell.members; m < cell.members + cell.count; m++) {
        low = hm_min(low, boxes[m->box].max);
        high = hm_max(high, boxes[m->box].min);
    }
    hm_vec3 middle = hm_scale(hm_add(low, high), 0.5); // Between neighbouring doubles, it is one.
    return hm_vec3_of(middle.x > low.x ? middle.x : high.x, middle.y > low.y ? middle.y : high.y,
                      middle.z > low.z ? middle.z : high.z);
}

static unsigned axes_below(hm_vec3 a, hm_vec3 b) {
    return (unsigned)((a.x < b.x) | (a.y < b.y) << 1 | (a.z < b.z) << 2);
}

static split split_cell(const hm_aabb *boxes, hm_cell cell) {
    hm_vec3 center = center_of(boxes, cell);
    size_t below[3] = {0}, above[3] = {0};
    for (hm_member *m = cell.members; m < cell.members + cell.count; m++) {
        unsigned lower = axes_below(boxes[m->box].min, center);
        unsigned upper = axes_below(boxes[m->box].max, center) ^ 7;
        m->sides = lower | upper << 3;
        for (int axis = 0; axis < 3; axis++) {
            below[axis] += lower >> axis & 1;
            above[axis] += upper >> axis & 1;
        }
    }
    split made = {0};
    for (int axis = 0; axis < 3; axis++) {
        if (hm_cut_pays(below[axis], above[axis], cell.count)) {
            made.axes |= 1U << axis;
            made.fullest |= (unsigned)(above[axis] > below[axis]) << axis;
        }
    }
    return made;
}

/// A bit for each axis is enough to mark the copies, since later cuts lie within the cell.
static hm_cell octant_of(hm_cell cell, unsigned axes, unsigned octant, hm_member *into) {
    unsigned wanted = (axes & ~octant) | octant << 3;
    size_t count = 0;
    for (size_t i = 0; i < cell.count; i++) {
        hm_member member = cell.members[i];
        member.copied |= member.sides & octant;
        into[count] = member;
        count += (member.sides & wanted) == wanted;
    }
    return (hm_cell){into, count};
}

static hm_status walk(const hm_pairing *pairing, hm_cell cell) {
    for (split made;
         cell.count > 2 * HM_MOST_IN_LEAF && (made = split_cell(pairing->boxes, cell)).axes;) {
        pairing->work->nodes++;
        for (unsigned octant = 0; octant < 8; octant++)
            if (octant != made.fullest && !(octant & ~made.axes))
                HM_ENSURE(
                    walk(pairing, octant_of(cell, made.axes, octant, cell.members + cell.count)));
        cell = octant_of(cell, made.axes, made.fullest, cell.members);
    }
    return hm_pair_members(pairing, cell);
}

static hm_status query(hm_call *call, void *state, const hm_aabb *boxes, size_t count,
                       hm_pair_list *pairs) {
    HM_ENSURE(hm_check_boxes(boxes, count));
    hm_cell root = hm_root_cell(state, count);
    return root.members ? walk(&(hm_pairing){boxes, pairs, &call->work}, root) : HM_NO_MEMORY;
}

const hm_pairs_module hm_pairs_octree = {
    .info = {HM_PAIRS_INFO, .name = "octree", .summary = "cells halved on all three axes at once",
             .citation = "Meagher 1982", .guarantee = HM_EXACT, .thread_safe = true},
    .prepare = hm_room_prepare,
    .query = query,
    .release = hm_room_release,
};
