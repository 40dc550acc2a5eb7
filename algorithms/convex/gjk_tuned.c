/// GJK on prepared hulls, started from the last frame's simplex (Cameron 1997). It works between
/// the hulls' centres, so bodies far from the origin keep their digits.
#include "algorithms/convex/convex.h"
#include "algorithms/convex/gjk.h"

#include <hullmark/modules/distance.h>
#include <hullmark/vector.h>

#include <stdlib.h>

enum { CACHED_COUNT, CACHED_A, CACHED_B = CACHED_A + 4 }; // Places in an hm_gjk_cache.

typedef struct {
    const hm_convex *a, *b;
    hm_pose pose; ///< From B's centre to A's.
    hm_work *work;
} hulls;

static hm_simplex_vertex vertex_of(const hulls *pair, uint32_t a, uint32_t b) {
    return (hm_simplex_vertex){hm_columns_get(&pair->a->columns, a),
                               hm_pose_apply(&pair->pose, hm_columns_get(&pair->b->columns, b)), a,
                               b};
}

static hm_simplex_vertex support(void *shapes, hm_vec3 towards_b,
                                 const hm_simplex_vertex *previous) {
    const hulls *pair = shapes;
    hm_vec3 towards_a = hm_unrotate(pair->pose.rotation, hm_scale(towards_b, -1));
    return vertex_of(pair, hm_convex_support(pair->a, towards_b, previous->index_a, pair->work),
                     hm_convex_support(pair->b, towards_a, previous->index_b, pair->work));
}

static void recall(hulls *pair, const hm_gjk_cache *cache, hm_simplex *simplex) {
    simplex->count = 0;
    for (uint32_t i = 0; cache && i < cache->opaque[CACHED_COUNT] && i < 4; i++) {
        uint32_t a = cache->opaque[CACHED_A + i], b = cache->opaque[CACHED_B + i];
        if (a < pair->a->columns.count && b < pair->b->columns.count)
            simplex->vertices[simplex->count++] = vertex_of(pair, a, b);
    }
    if (simplex->count == 0) {
        hm_simplex_vertex any = {0};
        hm_vec3 towards_b = hm_normalize(pair->pose.translation);
        simplex->vertices[simplex->count++] = support(pair, towards_b, &any);
    }
}

static void remember(const hm_simplex *simplex, hm_gjk_cache *cache) {
    cache->opaque[CACHED_COUNT] = (uint32_t)simplex->count;
    for (int i = 0; i < simplex->count; i++) {
        cache->opaque[CACHED_A + i] = simplex->vertices[i].index_a;
        cache->opaque[CACHED_B + i] = simplex->vertices[i].index_b;
    }
}

hm_status hm_gjk(const hm_convex *a, const hm_convex *b, const hm_pose *pose, hm_gjk_cache *cache,
                 hm_gap *gap, hm_work *work) {
    hulls pair = {a, b, *pose, work};
    pair.pose.translation = hm_sub(hm_pose_apply(pose, b->center), a->center);
    hm_simplex simplex;
    recall(&pair, cache, &simplex);
    hm_status status = hm_gjk_iterate(support, &pair, &simplex, gap, work);
    if (status != HM_OK)
        return status;
    if (cache)
        remember(&simplex, cache);
    gap->point_a = hm_add(gap->point_a, a->center);
    gap->point_b = hm_add(gap->point_b, a->center);
    return HM_OK;
}

typedef struct {
    hm_convex *a, *b;
    hm_gjk_cache cache;
} prepared;

static void release(void *state) {
    prepared *pair = state;
    hm_convex_free(pair->a);
    hm_convex_free(pair->b);
    free(pair);
}

static hm_status prepare(hm_call *call, const hm_body *a, const hm_body *b, void **state) {
    (void)call;
    prepared *pair = calloc(1, sizeof *pair);
    if (!pair)
        return HM_NO_MEMORY;
    hm_status status = hm_convex_create(a->points, &pair->a);
    if (status == HM_OK)
        status = hm_convex_create(b->points, &pair->b);
    if (status == HM_OK)
        *state = pair;
    else
        release(pair);
    return status;
}

static hm_status query(hm_call *call, void *state, const hm_pose *pose, hm_gap *gap) {
    prepared *pair = state;
    return hm_gjk(pair->a, pair->b, pose, &pair->cache, gap, &call->work);
}

const hm_distance_module hm_distance_gjk = {
    .info = {HM_DISTANCE_INFO, .name = "gjk", .guarantee = HM_EXACT, .thread_safe = true,
             .summary = "GJK with hill climbing and a warm start",
             .citation = "Gilbert, Johnson and Keerthi 1988; Cameron 1997"},
    .measures = HM_MEASURES_HULLS,
    .prepare = prepare,
    .query = query,
    .release = release,
};
