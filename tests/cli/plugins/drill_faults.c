/// Distance modules that are right, but for the pairs whose first body has nine points.
#include <hullmark/modules/distance.h>
#include <hullmark/vector.h>

#include <stdlib.h>
#include <unistd.h>

typedef struct {
    hm_points a, b;
} bodies;

static hm_status prepare(hm_call *call, const hm_body *a, const hm_body *b, void **state) {
    (void)call;
    bodies *pair = *state = malloc(sizeof *pair);
    if (!pair)
        return HM_NO_MEMORY;
    *pair = (bodies){a->points, b->points};
    return HM_OK;
}

/// The body that follows spoils the right `gap`, and returns a status.
#define FAULT(function, ...)                                                                       \
    static hm_status spoil_##function(bodies pair, hm_gap *gap);                                   \
    static hm_status query_##function(hm_call *call, void *state, const hm_pose *pose,             \
                                      hm_gap *gap) {                                               \
        const bodies *pair = state;                                                                \
        hm_status status = hm_gjk_scan(pair->a, pair->b, pose, gap, &call->work);                  \
        return pair->a.count == 9 ? spoil_##function(*pair, gap) : status;                         \
    }                                                                                              \
    static const hm_distance_module function = {                                                   \
        {HM_DISTANCE_INFO, .name = #function, __VA_ARGS__},                                        \
        HM_MEASURES_HULLS,                                                                         \
        prepare,                                                                                   \
        query_##function,                                                                          \
        free};                                                                                     \
    static hm_status spoil_##function(__attribute__((unused)) bodies pair,                         \
                                      __attribute__((unused)) hm_gap *gap)

FAULT(not_least) {
    *gap = hm_gap_between(pair.a.data[0], pair.b.data[0]);
    return HM_OK;
}

FAULT(off_the_hull) {
    gap->point_a = hm_add_scaled(gap->point_a, gap->normal, 1e-6);
    gap->point_b = hm_add_scaled(gap->point_b, gap->normal, 1e-6);
    return HM_OK;
}

FAULT(no_depth) {
    *gap = hm_gap_between(gap->point_b, gap->point_b);
    return HM_OK;
}

FAULT(gives_up) {
    return HM_GAVE_UP;
}

FAULT(declines) {
    return HM_UNSUPPORTED;
}

FAULT(spins) {
    for (volatile bool forever = true; forever;)
        continue;
    return HM_OK;
}

FAULT(sleeps) {
    pause();
    return HM_OK;
}

FAULT(crashes) {
    abort();
}

FAULT(exits) {
    _exit(0);
}

FAULT(crashing_peer, .library = "a library") {
    abort();
}

HM_PLUGIN(&not_least.info, &off_the_hull.info, &no_depth.info, &gives_up.info, &declines.info,
          &spins.info, &sleeps.info, &crashes.info, &exits.info, &crashing_peer.info)
