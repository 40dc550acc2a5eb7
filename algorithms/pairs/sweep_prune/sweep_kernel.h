/// Sorting one column along the sweep, and sweeping it.
#ifndef ALGORITHMS_PAIRS_SWEEP_PRUNE_SWEEP_KERNEL_H
#define ALGORITHMS_PAIRS_SWEEP_PRUNE_SWEEP_KERNEL_H

#include "algorithms/core/dispatch.h"
#include "algorithms/pairs/sweep_prune/columns.h"

enum { HM_SWEEP_PADDING = 8, HM_SWEEP_ARRAYS = 10 };

/// A column's entries by coordinate. Each array has room for HM_SWEEP_PADDING more than the count.
typedef struct {
    size_t count;
    float *low[3], *high[3];
    hm_tag *tags;
    uint32_t *ends;  ///< For each entry, where those begin that are wholly past it.
    uint32_t *slabs; ///< Working memory, as is the next.
    uint32_t *keys;
} hm_sweep;

/// Fills the sweep, and returns how many pairs it would have to test.
HM_DECLARE_KERNEL(uint64_t, hm_sort_column, const hm_entry *entries, int axis, hm_sweep *sweep);

HM_DECLARE_KERNEL(hm_status, hm_sweep_column, const hm_sweep *sweep, const hm_aabb *boxes,
                  hm_pair_list *pairs);

#endif
