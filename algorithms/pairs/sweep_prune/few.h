/// The textbook sweep and prune, for scenes so small that laying out columns would cost more.
#ifndef ALGORITHMS_PAIRS_SWEEP_PRUNE_FEW_H
#define ALGORITHMS_PAIRS_SWEEP_PRUNE_FEW_H

#include "algorithms/pairs/boxes.h"

enum { HM_FEW_BOXES = 28 };

/// The boxes along x, as the last frame had them. It starts at zero.
typedef struct {
    size_t count;
    uint8_t boxes[HM_FEW_BOXES];
} hm_few_order;

hm_status hm_sweep_few(const hm_pairing *pairing, size_t count, hm_few_order *order);

#endif
