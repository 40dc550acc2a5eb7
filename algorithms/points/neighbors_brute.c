/// The nearest neighbours by trying every point.
#include "algorithms/core/work.h"
#include "algorithms/points/neighbors_kernel.h"

#include <hullmark/modules/knn.h>

#include <stdlib.h>

hm_status hm_neighbors_brute(hm_points points, hm_points queries, hm_neighbors found,
                             hm_work *work) {
    if (!hm_points_valid(points) || !hm_points_valid(queries) || found.k == 0)
        return HM_INVALID;
    found.k = found.k < points.count ? found.k : points.count;
    bool whole = true;
#pragma omp parallel for reduction(&& : whole) if (points.count * queries.count > 100000)
    for (size_t i = 0; i < queries.count; i++) {
        hm_query_share one = {queries, .begin = i, .end = i + 1, .found = found};
        whole = HM_DISPATCH(hm_neighbors_among_all)(points, one) && whole;
    }
    HM_COUNT_WORK(work, point_tests, points.count * queries.count);
    return whole ? HM_OK : HM_INVALID;
}

static hm_status prepare(hm_call *call, hm_points points, void **state) {
    (void)call;
    hm_points *kept = malloc(sizeof *kept);
    if (!kept)
        return HM_NO_MEMORY;
    *kept = points;
    *state = kept;
    return HM_OK;
}

static hm_status query(hm_call *call, void *state, hm_points queries, hm_neighbors found) {
    return hm_neighbors_brute(*(const hm_points *)state, queries, found, &call->work);
}

const hm_knn_module hm_knn_brute = {
    .info = {HM_KNN_INFO, .name = "brute", .guarantee = HM_EXACT, .thread_safe = true,
             .summary = "every point for every query", .size_limit = 4e9},
    .prepare = prepare,
    .query = query,
    .release = free,
};
