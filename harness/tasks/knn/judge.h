/// Judges rows of neighbours by their distances, so that any of several tied points will do.
#ifndef HARNESS_TASKS_KNN_JUDGE_H
#define HARNESS_TASKS_KNN_JUDGE_H

#include "harness/oracle/within.h"
#include "harness/tasks/knn/rows.h"
#include "harness/tasks/task.h"

typedef struct {
    const hm_promise *promise;
    hm_oracle_cloud *cloud; ///< Of the data.
    /// Rows are searched for nearer points, in an order drawn from the seed, until the oracle has
    /// tested this many boxes and points.
    double most_effort;
    uint32_t seed;
} hm_knn_terms;

typedef struct {
    size_t checked; ///< The rows that were searched; the next two are taken on them.
    double recall;  ///< The share of the neighbours that are no farther than the true k-th.
    double error; ///< The mean share by which a neighbour is farther than the true one of its rank.
} hm_knn_findings;

/// Every row must hold distinct points at their real distances, nearest first. Those that are
/// searched must keep the promise too.
bool hm_judge_rows(const hm_rows *rows, hm_knn_terms terms, hm_knn_findings *findings,
                   hm_error *why);

#endif
