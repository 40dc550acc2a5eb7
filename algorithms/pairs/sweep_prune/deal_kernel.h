/// Dealing boxes into columns: one pass to count, and one to place.
#ifndef ALGORITHMS_PAIRS_SWEEP_PRUNE_DEAL_KERNEL_H
#define ALGORITHMS_PAIRS_SWEEP_PRUNE_DEAL_KERNEL_H

#include "algorithms/core/dispatch.h"
#include "algorithms/pairs/sweep_prune/columns.h"

/// A table has a number for each column, and one more at the end of each row, and one more row.
static inline size_t hm_table_width(const hm_layout *layout) {
    return (size_t)layout->cells[layout->axes[2]] + 1;
}

static inline size_t hm_table_size(const hm_layout *layout) {
    return hm_table_width(layout) * ((size_t)layout->cells[layout->axes[1]] + 1);
}

/// Sets how many entries each column gets from the set's boxes from `begin` to `end`. Fails if one
/// of them is no box.
HM_DECLARE_KERNEL(bool, hm_count_entries, const hm_layout *layout, hm_box_set set, size_t begin,
                  size_t end, uint32_t *table);

/// Puts each entry where the table says, and moves that on.
HM_DECLARE_KERNEL(void, hm_place_entries, const hm_layout *layout, hm_box_set set, size_t begin,
                  size_t end, uint32_t *table, hm_entry *entries);

#endif
