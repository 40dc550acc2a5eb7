/// The task `knn`: the k nearest points to each of many queries.
#ifndef HULLMARK_MODULES_KNN_H
#define HULLMARK_MODULES_KNN_H

#include <hullmark/module.h>
#include <hullmark/neighbors.h>

/// All three functions are required.
typedef struct {
    hm_module_info info;
    /// Timed as set-up. The points and `call` stay valid until release().
    hm_status (*prepare)(hm_call *call, hm_points points, void **state);
    /// Timed. Answers a batch, and may share it among OpenMP's threads. `found.k` is never more
    /// than the number of points.
    hm_status (*query)(hm_call *call, void *state, hm_points queries, hm_neighbors found);
    void (*release)(void *state);
} hm_knn_module;

#define HM_KNN_VERSION 1
#define HM_KNN_INFO .size = sizeof(hm_knn_module), .task = "knn", .version = HM_KNN_VERSION

#endif
