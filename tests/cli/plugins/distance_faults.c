/// Distance modules that each spoil a right answer in one way, and two that keep weak promises.
#include <hullmark/modules/distance.h>
#include <hullmark/vector.h>

#include <stdlib.h>

typedef struct {
    hm_points a, b;
    size_t queries;
    hm_gap first;
} bodies;

static hm_status prepare(hm_call *call, const hm_body *a, const hm_body *b, void **state) {
    (void)call;
    bodies *pair = malloc(sizeof *pair);
    if (!pair)
        return HM_NO_MEMORY;
    *pair = (bodies){a->points, b->points};
    *state = pair;
    return HM_OK;
}

/// The nearest pair of points among those that are farther apart than `floor`.
static hm_gap nearest_beyond(const bodies *pair, const hm_pose *pose, double floor) {
    hm_gap best = {.distance = INFINITY};
    for (size_t i = 0; i < pair->a.count; i++) {
        for (size_t j = 0; j < pair->b.count; j++) {
            hm_gap gap = hm_gap_between(pair->a.data[i], hm_pose_apply(pose, pair->b.data[j]));
            best = gap.distance > floor && gap.distance < best.distance ? gap : best;
        }
    }
    return best;
}

static hm_gap nearest(const bodies *pair, const hm_pose *pose) {
    return nearest_beyond(pair, pose, -1);
}

static hm_gap second_nearest(const bodies *pair, const hm_pose *pose) {
    return nearest_beyond(pair, pose, nearest(pair, pose).distance);
}

static const hm_parameter eps[] = {{"eps", "the error allowed", 1e-6, 0, 100}, {0}};

/// Opens the function that gives a module's gap. The rest of the arguments go into its info.
#define DISTANCE(function, between, ...)                                                           \
    static hm_gap gap_##function(bodies *pair, const hm_pose *pose);                               \
    static hm_status query_##function(hm_call *call, void *state, const hm_pose *pose,             \
                                      hm_gap *gap) {                                               \
        (void)call;                                                                                \
        *gap = gap_##function(state, pose);                                                        \
        return HM_OK;                                                                              \
    }                                                                                              \
    static const hm_distance_module function = {                                                   \
        {HM_DISTANCE_INFO, .name = #function, __VA_ARGS__},                                        \
        HM_MEASURES_##between,                                                                     \
        prepare,                                                                                   \
        query_##function,                                                                          \
        free};                                                                                     \
    static hm_gap gap_##function(bodies *pair, const hm_pose *pose)

DISTANCE(stale, POINTS) {
    if (pair->queries++ == 0)
        pair->first = nearest(pair, pose);
    return pair->first;
}

DISTANCE(not_a_number, POINTS) {
    hm_gap gap = nearest(pair, pose);
    gap.distance = NAN;
    return gap;
}

DISTANCE(runner_up, POINTS) {
    return second_nearest(pair, pose);
}

DISTANCE(wrong_once, POINTS) {
    return ++pair->queries == 700 ? second_nearest(pair, pose) : nearest(pair, pose);
}

DISTANCE(misstated, POINTS) {
    hm_gap gap = nearest(pair, pose);
    gap.distance *= 1 - 1e-6;
    return gap;
}

DISTANCE(reversed_normal, POINTS) {
    hm_gap gap = nearest(pair, pose);
    gap.normal = hm_scale(gap.normal, -1);
    return gap;
}

DISTANCE(off_the_body, SURFACES, .guarantee = HM_HEURISTIC) {
    hm_gap gap = nearest(pair, pose);
    return hm_gap_between(hm_add_scaled(gap.point_a, gap.normal, gap.distance / 2), gap.point_b);
}

DISTANCE(false_contact, HULLS) {
    hm_vec3 point = nearest(pair, pose).point_a;
    return hm_gap_between(point, point);
}

/// Both ends are in the hulls, but hulls come nearer than their vertices do.
DISTANCE(real_but_not_least, HULLS) {
    return nearest(pair, pose);
}

// For two unit cubes, with B moved by (0.8, 0.3, 0.1).

DISTANCE(too_deep, HULLS) {
    (void)pair, (void)pose;
    return (hm_gap){-0.7, {0.9, 1, 0.5}, {0.9, 0.3, 0.5}, {0, 1, 0}};
}

DISTANCE(too_shallow, HULLS) {
    (void)pair, (void)pose;
    return (hm_gap){-0.1, {1, 0.5, 0.5}, {0.9, 0.5, 0.5}, {1, 0, 0}};
}

DISTANCE(only_touching, HULLS) {
    (void)pair, (void)pose;
    return hm_gap_between((hm_vec3){0.9, 0.5, 0.5}, (hm_vec3){0.9, 0.5, 0.5});
}

DISTANCE(within_eps, POINTS, .guarantee = HM_BOUNDED, .parameters = eps) {
    return second_nearest(pair, pose);
}

DISTANCE(rough, POINTS, .guarantee = HM_HEURISTIC) {
    return second_nearest(pair, pose);
}

static hm_status query_slanted(hm_call *call, void *state, const hm_pose *pose, hm_gap *gap) {
    (void)state, (void)pose;
    *gap = hm_gap_between((hm_vec3){1 + call->parameters[0], 1, 2}, (hm_vec3){1, 1, 3});
    return HM_OK;
}

/// For a point above a cube: the distance errs by half the square of what the normal does.
static const hm_distance_module slanted = {
    {HM_DISTANCE_INFO, .name = "slanted",
     .parameters = (const hm_parameter[]){{"by", "the normal's angle", 1e-5, 0, 1}, {0}}},
    HM_MEASURES_HULLS,
    prepare,
    query_slanted,
    free};

static hm_status answer_nothing(hm_call *call, void *state, const hm_pose *pose, hm_gap *gap) {
    (void)call, (void)state, (void)pose, (void)gap;
    return HM_OK;
}

static const hm_distance_module unset = {
    {HM_DISTANCE_INFO, .name = "unset"}, HM_MEASURES_POINTS, prepare, answer_nothing, free};

HM_PLUGIN(&stale.info, &not_a_number.info, &runner_up.info, &wrong_once.info, &misstated.info,
          &reversed_normal.info, &off_the_body.info, &false_contact.info, &real_but_not_least.info,
          &too_deep.info, &too_shallow.info, &only_touching.info, &within_eps.info, &rough.info,
          &unset.info, &slanted.info)
