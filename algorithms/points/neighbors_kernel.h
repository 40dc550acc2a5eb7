#ifndef ALGORITHMS_POINTS_NEIGHBORS_KERNEL_H
#define ALGORITHMS_POINTS_NEIGHBORS_KERNEL_H

#include "algorithms/core/dispatch.h"
#include "algorithms/points/kdtree.h"

#include <hullmark/neighbors.h>

/// Some of a batch's queries. `found.k` is at most the number of points.
typedef struct {
    hm_points queries;     ///< All of the batch.
    const uint32_t *order; ///< In which to take them; NULL for their own.
    size_t begin, end;     ///< In that order.
    hm_neighbors found;
} hm_query_share;

/// Both fill the share's rows, and tell whether each of them is whole.
HM_DECLARE_KERNEL(bool, hm_neighbors_among_all, hm_points points, hm_query_share share);
HM_DECLARE_KERNEL(bool, hm_neighbors_in_tree, const hm_kdtree *tree, double eps,
                  hm_query_share share, hm_work *work);

#endif
