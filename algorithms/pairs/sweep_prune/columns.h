/// Space, cut across the sweep into columns. A box has an entry in each column that it meets.
#ifndef ALGORITHMS_PAIRS_SWEEP_PRUNE_COLUMNS_H
#define ALGORITHMS_PAIRS_SWEEP_PRUNE_COLUMNS_H

#include <hullmark/pairs.h>

/// A box's index, and above that a bit for each axis on which it began in an earlier column. A pair
/// belongs to the one column in which the two share no such bit.
typedef uint32_t hm_tag;

enum { HM_TAG_BITS = 29, HM_TAG_INDEX = (1 << HM_TAG_BITS) - 1 };

/// A box in the layout's coordinates. Rounding keeps their order, so boxes that are apart here
/// are apart, and those that overlap by more than nothing do overlap.
typedef struct {
    _Alignas(32) float low[3];
    hm_tag tag;
    float high[3];
    uint32_t spare;
} hm_entry;

/// All the boxes, or with `tags` those of them.
typedef struct {
    const hm_aabb *boxes;
    const hm_tag *tags;
    size_t count;
} hm_box_set;

/// Takes a point p to (p - origin) * scale. Most boxes then begin between 0 and `cells`.
typedef struct {
    double origin[4], scale[4];
    int cells[3];
    int axes[3]; ///< That of the sweep, which has one cell, then the two across it.
} hm_layout;

/// From a sample of the boxes. Any layout gives the right pairs; a good one gives them sooner.
hm_layout hm_layout_for(hm_box_set set);

/// Halves the columns each way.
void hm_layout_coarsen(hm_layout *layout);

#endif
