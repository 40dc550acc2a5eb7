/// Sweep modules that each spoil a right answer in one way, for hulls or for surfaces.
#include <hullmark/modules/sweep.h>
#include <hullmark/vector.h>

#include <stdlib.h>

typedef struct {
    hm_convex *hulls[2];
    hm_bvh *trees[2];
    hm_measures measures;
    hm_movement of_a, of_b;
} bodies;

static void release(void *state) {
    bodies *pair = state;
    for (int i = 0; i < 2; i++) {
        hm_convex_free(pair->hulls[i]);
        hm_bvh_free(pair->trees[i]);
    }
    free(pair);
}

static hm_status prepare(hm_call *call, const hm_body *a, const hm_body *b, void **state) {
    (void)call;
    bodies *pair = *state = calloc(1, sizeof *pair);
    for (int i = 0; pair && i < 2; i++)
        if (hm_convex_create((i ? b : a)->points, &pair->hulls[i]) != HM_OK ||
            hm_bvh_create(i ? b : a, &pair->trees[i]) != HM_OK)
            abort();
    return pair ? HM_OK : HM_NO_MEMORY;
}

static hm_impact right(const bodies *p) {
    hm_impact impact;
    hm_status status =
        p->measures == HM_MEASURES_HULLS
            ? hm_sweep_hulls(p->hulls[0], &p->of_a, p->hulls[1], &p->of_b, &impact, NULL)
            : hm_sweep_meshes(p->trees[0], &p->of_a, p->trees[1], &p->of_b, &impact, NULL);
    if (status != HM_OK)
        abort();
    return impact;
}

#define MODULE(function, suffix, between, promise)                                                 \
    static hm_status query_##function##suffix(hm_call *call, void *state, const hm_movement *of_a, \
                                              const hm_movement *of_b, hm_impact *impact) {        \
        (void)call;                                                                                \
        bodies pair = *(bodies *)state;                                                            \
        pair.measures = (between), pair.of_a = *of_a, pair.of_b = *of_b;                           \
        spoil_##function(&pair, impact);                                                           \
        return HM_OK;                                                                              \
    }                                                                                              \
    static const hm_sweep_module function##suffix = {                                              \
        {HM_SWEEP_INFO, .name = #function #suffix, .guarantee = (promise)},                        \
        between,                                                                                   \
        prepare,                                                                                   \
        query_##function##suffix,                                                                  \
        release};

/// Opens the function that gives the impact of two modules: NAME, and NAME_hull.
#define SWEEP(function, promise)                                                                   \
    static void spoil_##function(bodies *pair, hm_impact *impact);                                 \
    MODULE(function, , HM_MEASURES_SURFACES, promise)                                              \
    MODULE(function, _hull, HM_MEASURES_HULLS, promise)                                            \
    static void spoil_##function(bodies *pair, hm_impact *impact)

SWEEP(unset, HM_EXACT) {
    (void)pair, (void)impact;
}

SWEEP(blind, HM_EXACT) {
    (void)pair;
    impact->hit = false;
}

SWEEP(admittedly_blind, HM_HEURISTIC) {
    (void)pair;
    impact->hit = false;
}

SWEEP(early, HM_HEURISTIC) {
    *impact = right(pair);
    impact->time *= 1 - 1e-7;
}

SWEEP(beside, HM_EXACT) {
    *impact = right(pair);
    impact->point = hm_add_scaled(impact->point, impact->normal, -1e-7);
}

SWEEP(reversed_normal, HM_EXACT) {
    *impact = right(pair);
    impact->normal = hm_scale(impact->normal, -1);
}

SWEEP(no_normal, HM_EXACT) {
    *impact = right(pair);
    impact->normal = (hm_vec3){0, 0, 0};
}

static void play_backwards(hm_movement *movement) {
    hm_pose end = hm_movement_pose(movement, 1);
    hm_movement back = hm_movement_from(&end, movement->pivot);
    back.move = hm_scale(movement->move, -1);
    back.turn = hm_scale(movement->turn, -1);
    *movement = back;
}

/// A real contact, with a real normal: the one at which the bodies part.
SWEEP(last, HM_EXACT) {
    play_backwards(&pair->of_a);
    play_backwards(&pair->of_b);
    *impact = right(pair);
    impact->time = 1 - impact->time;
    if (impact->time == 1)
        impact->hit = false;
}

#define BOTH(function) &(function).info, &function##_hull.info

HM_PLUGIN(BOTH(unset), BOTH(blind), BOTH(admittedly_blind), BOTH(early), BOTH(beside),
          BOTH(reversed_normal), BOTH(no_normal), BOTH(last))
