/// Blocks of orientations, and the least volume that a box can have anywhere in each.
#ifndef ALGORITHMS_BOUNDS_OBB_CELLS_KERNEL_H
#define ALGORITHMS_BOUNDS_OBB_CELLS_KERNEL_H

#include "algorithms/bounds/obb/grip.h"
#include "algorithms/core/dispatch.h"

typedef struct {
    hm_vec3 center, half; ///< In Rodrigues vectors.
    hm_contacts contacts; ///< At the centre.
    double volume;        ///< At the centre.
    double bound;
    int cut; ///< The axis across which halving it would raise the bound most.
} hm_cell;

/// Sets `bound` and `cut` from the contacts, which may be any vertices. The hull is nowhere
/// narrower than `least_width`.
HM_DECLARE_KERNEL(void, hm_bound_cells, hm_cell *cells, size_t count, const hm_skeleton *hull,
                  double least_width);

#endif
