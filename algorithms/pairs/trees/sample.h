/// Choosing where to cut a cell, from a few of its boxes.
#ifndef ALGORITHMS_PAIRS_TREES_SAMPLE_H
#define ALGORITHMS_PAIRS_TREES_SAMPLE_H

#include "algorithms/pairs/trees/cell.h"

enum { HM_MOST_SAMPLED = 63 };

typedef struct {
    hm_vec3 centers[HM_MOST_SAMPLED], sizes[HM_MOST_SAMPLED];
    size_t count;
} hm_sample;

/// The coordinate axes, as directions.
extern const hm_vec3 hm_axes[3];

void hm_sample_cell(const hm_aabb *boxes, hm_cell cell, hm_sample *sample);

/// How many of the boxes would fit side by side along a direction of any length. A cut across the
/// roomiest direction goes through the fewest.
double hm_room_along(const hm_sample *sample, hm_vec3 direction);

/// The height of the median centre along the direction. It is never that of the lowest unless all
/// are level, so that a cut there parts ties from the rest.
double hm_median_along(const hm_sample *sample, hm_vec3 direction);

#endif
