/// The closest pair by trying every pair. B goes through in tiles that fit the first-level cache.
#include "algorithms/core/body_pair.h"
#include "algorithms/core/work.h"
#include "algorithms/points/nearest_kernel.h"

#include <hullmark/modules/distance.h>
#include <hullmark/vector.h>

enum { TILE = 512 };

static hm_match match_tile(hm_points a, hm_points b, const hm_pose *pose, size_t first) {
    double x[TILE + HM_MOST_LANES], y[TILE + HM_MOST_LANES], z[TILE + HM_MOST_LANES];
    hm_columns tile = {x, y, z, b.count - first < TILE ? b.count - first : TILE};
    for (size_t i = 0; i < tile.count; i++)
        hm_columns_set(&tile, i, hm_pose_apply(pose, b.data[first + i]));
    hm_columns_pad(&tile);
    hm_match best = {INFINITY, 0, 0};
    HM_DISPATCH(hm_match_all)(a, &tile, &best);
    best.point += (uint32_t)first;
    return best;
}

/// Ties go to the earlier tile, whichever thread had it.
static hm_match closer(hm_match first, hm_match second) {
    if (first.distance_squared != second.distance_squared)
        return first.distance_squared < second.distance_squared ? first : second;
    return first.point <= second.point ? first : second;
}

#pragma omp declare reduction(closest:hm_match                                                     \
                              : omp_out = closer(omp_out, omp_in))                                 \
    initializer(omp_priv = omp_orig)

hm_status hm_closest_pair_brute(hm_points a, hm_points b, const hm_pose *pose, hm_pair *pair,
                                hm_work *work) {
    if (!hm_points_valid(a) || !hm_points_valid(b))
        return HM_INVALID;
    hm_match best = match_tile(a, b, pose, 0);
    if (b.count > TILE) {
#pragma omp parallel for reduction(closest : best) if (a.count * b.count > 1000000)
        for (size_t first = TILE; first < b.count; first += TILE)
            best = closer(best, match_tile(a, b, pose, first));
    }
    HM_COUNT_WORK(work, point_tests, a.count * b.count);
    *pair = (hm_pair){best.query, best.point};
    return isfinite(best.distance_squared) ? HM_OK : HM_INVALID;
}

static hm_status query(hm_call *call, void *state, const hm_pose *pose, hm_gap *gap) {
    const hm_body_pair *bodies = state;
    hm_pair pair;
    hm_status status = hm_closest_pair_brute(bodies->a, bodies->b, pose, &pair, &call->work);
    if (status == HM_OK)
        *gap = hm_gap_between(bodies->a.data[pair.a], hm_pose_apply(pose, bodies->b.data[pair.b]));
    return status;
}

const hm_distance_module hm_distance_brute = {
    .info = {HM_DISTANCE_INFO, .name = "brute", .guarantee = HM_EXACT, .thread_safe = true,
             .summary = "every pair of points", .size_limit = 2e8},
    .measures = HM_MEASURES_POINTS,
    .prepare = hm_body_pair_prepare,
    .query = query,
    .release = free,
};
