/// The nearest neighbours from a kd-tree. `eps` has the meaning of ANN's (Arya, Mount, Netanyahu,
/// Silverman and Wu 1998).
#include "algorithms/core/work.h"
#include "algorithms/points/neighbors_kernel.h"

#include <hullmark/modules/knn.h>

enum { SHARE = 256 }; // The queries that a thread takes at a time.
enum { LEAF_SIZE = 32 };

static bool search(const hm_kdtree *tree, double eps, hm_query_share batch, hm_work *work) {
    size_t count = batch.queries.count;
    uint64_t nodes = 0, point_tests = 0;
    bool whole = true;
#pragma omp parallel for schedule(dynamic) reduction(+ : nodes, point_tests) reduction(&& : whole) \
    if (count > SHARE)
    for (size_t begin = 0; begin < count; begin += SHARE) {
        hm_query_share share = batch;
        share.begin = begin;
        share.end = begin + SHARE < count ? begin + SHARE : count;
        hm_work done = {0};
        whole = HM_DISPATCH(hm_neighbors_in_tree)(tree, eps, share, &done) && whole;
        nodes += done.nodes;
        point_tests += done.point_tests;
    }
    HM_COUNT_WORK(work, nodes, nodes);
    HM_COUNT_WORK(work, box_tests, HM_KD_WIDTH * nodes);
    HM_COUNT_WORK(work, point_tests, point_tests);
    return whole;
}

hm_status hm_neighbors_kdtree(const hm_kdtree *tree, hm_points queries, double eps,
                              hm_neighbors found, hm_work *work) {
    if (!hm_points_valid(queries) || !(eps >= 0) || found.k == 0)
        return HM_INVALID;
    found.k = found.k < tree->points.count ? found.k : tree->points.count;

    // In the order of a tree of their own, queries find in the cache what the last few have used.
    hm_kdtree *sorted = NULL;
    hm_status status =
        queries.count > SHARE ? hm_kdtree_create(queries, SHARE / 4, &sorted) : HM_OK;
    hm_query_share batch = {queries, sorted ? sorted->index : NULL, .found = found};
    if (status == HM_OK && !search(tree, eps, batch, work))
        status = HM_INVALID;
    hm_kdtree_free(sorted);
    return status;
}

enum { EPS, LEAF };

static const hm_parameter parameters[] = {
    [EPS] = {"eps", "each distance is within 1 + eps times the true one", 0, 0, 1000},
    [LEAF] = {"leaf", "the most points in a leaf", LEAF_SIZE, 1, 65536, .whole = true},
    {0},
};

static hm_status prepare(hm_call *call, hm_points points, void **state) {
    hm_kdtree *tree = NULL;
    hm_status status = hm_kdtree_create(points, (size_t)call->parameters[LEAF], &tree);
    *state = tree;
    return status;
}

static hm_status query(hm_call *call, void *state, hm_points queries, hm_neighbors found) {
    return hm_neighbors_kdtree(state, queries, call->parameters[EPS], found, &call->work);
}

static void release(void *state) {
    hm_kdtree_free(state);
}

const hm_knn_module hm_knn_kdtree = {
    .info = {HM_KNN_INFO, .name = "kdtree", .guarantee = HM_BOUNDED, .thread_safe = true,
             .summary = "a kd-tree, searched with the queries in spatial order",
             .citation = "Friedman, Bentley and Finkel 1977", .parameters = parameters},
    .prepare = prepare,
    .query = query,
    .release = release,
};
