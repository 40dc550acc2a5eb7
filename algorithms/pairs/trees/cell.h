/// The boxes in one cell of a tree that divides space. A box that lies across a cut goes to both
/// sides. These trees are made afresh in each frame, so they are walked as they are made, and only
/// the cells on the way down are ever in memory.
#ifndef ALGORITHMS_PAIRS_TREES_CELL_H
#define ALGORITHMS_PAIRS_TREES_CELL_H

#include "algorithms/pairs/boxes.h"
#include "algorithms/pairs/room.h"

typedef struct {
    uint32_t box;
    /// A bit for each cut at which the box was copied to get here. Two that were copied at the
    /// same cut are paired on its other side.
    uint32_t copied;
    uint32_t sides; ///< Of the cut that is being made.
} hm_member;

/// The memory past the members is free for the cells below.
typedef struct {
    hm_member *members;
    size_t count;
} hm_cell;

enum { HM_MOST_IN_LEAF = 24 };

/// A cell of all the boxes, with room for all cells below it. No members if memory runs out.
hm_cell hm_root_cell(hm_room *room, size_t count);

/// Whether a cut with so many boxes on each side leaves fewer pairs to test. The smaller side then
/// has under 71 % of them. Walks recurse on that side and loop on the other, which bounds both
/// their depth and their memory.
static inline bool hm_cut_pays(size_t below, size_t above, size_t count) {
    return below * below + above * above < count * count;
}

/// Tests all the pairs that belong to the cell.
hm_status hm_pair_members(const hm_pairing *pairing, hm_cell cell);

#endif
