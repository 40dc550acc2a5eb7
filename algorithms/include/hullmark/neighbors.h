/// The k nearest points to each of a batch of queries. Threads share the batch, and the answers do
/// not depend on their number. Wherever a call takes `work`, it adds to the counts, and NULL is
/// allowed. A query that is not finite, or a neighbour whose squared distance overflows, is
/// HM_INVALID. Squares underflow below 1e-150, so shorter distances are not told apart.
#ifndef HULLMARK_NEIGHBORS_H
#define HULLMARK_NEIGHBORS_H

#include <hullmark/distance.h>

/// The caller's room for the answers: a row for each query, nearest first. With n points to choose
/// from, a row is min(k, n) long, and the next one follows it at once.
typedef struct {
    size_t k; ///< From 1 up.
    uint32_t *indices;
    double *distances;
} hm_neighbors;

/// Tries every point for every query, and needs no set-up.
HM_API hm_status hm_neighbors_brute(hm_points points, hm_points queries, hm_neighbors found,
                                    hm_work *work);

/// Each distance of a row is within 1 + eps times the true one of that rank. Large batches are the
/// fastest, in whatever order they come.
HM_API hm_status hm_neighbors_kdtree(const hm_kdtree *tree, hm_points queries, double eps,
                                     hm_neighbors found, hm_work *work);

#endif
