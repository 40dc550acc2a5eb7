/// What passes to and from a worker for `frame`. The questions are an hm_crowd_plan, each model's
/// points, and an hm_object_course for each object. The answers are a bool, whether the module is
/// quadratic, and then for each frame an hm_frame_tally and its contacts, as hm_pair.
///
/// The frames that a module answers are the first ones, with no jump for a structure to suffer.
#ifndef HARNESS_TASKS_FRAME_QUESTIONS_H
#define HARNESS_TASKS_FRAME_QUESTIONS_H

#include "harness/tasks/frames.h"

#include <hullmark/vector.h>

enum { HM_MODELS = 2 };
enum { HM_UPDATING, HM_REDUCING, HM_TESTING_PROXIES, HM_TESTING_MESHES, HM_STAGES };

typedef struct {
    hm_frames frames;
    size_t object_count;
    double reach; ///< Half the side of the cube that holds the objects' origins.
} hm_crowd_plan;

/// How an object moves. The worker and the judge both work its poses out, to the same bits.
typedef struct {
    hm_vec3 rotation[3], axis;
    hm_vec3 start, velocity; ///< In reaches, and reaches a frame.
    double swing, spin;      ///< The tangent of half its turn about the axis, and that's rate.
} hm_object_course;

typedef struct {
    double seconds[HM_STAGES];
    size_t pairs[HM_STAGES]; ///< Left after each stage.
} hm_frame_tally;

static inline uint32_t hm_model_of(size_t object) {
    return (uint32_t)(object % HM_MODELS);
}

/// Follows x from -1 to 1, and rebounds from both.
static inline double hm_rebound(double x) {
    return 1 - fabs(remainder(x - 1, 4));
}

/// Cayley's rotation needs no sine, so it is the same on every machine.
static inline hm_vec3 hm_swung(hm_vec3 v, hm_vec3 tangent) {
    hm_vec3 aside = hm_cross(tangent, v);
    return hm_add_scaled(v, hm_add(aside, hm_cross(tangent, aside)),
                         2 / (1 + hm_dot(tangent, tangent)));
}

/// `frame` counts those that warm up too.
static inline void hm_pose_crowd(const hm_crowd_plan *plan, const hm_object_course *courses,
                                 size_t frame, hm_pose *poses) {
    for (size_t i = 0; i < plan->object_count; i++) {
        const hm_object_course *own = &courses[i];
        hm_vec3 tangent = hm_scale(own->axis, hm_rebound(own->swing + own->spin * (double)frame));
        for (int row = 0; row < 3; row++)
            poses[i].rotation[row] = hm_swung(own->rotation[row], tangent);
        hm_vec3 flown = hm_add_scaled(own->start, own->velocity, (double)frame);
        hm_vec3 inside = {hm_rebound(flown.x), hm_rebound(flown.y), hm_rebound(flown.z)};
        poses[i].translation = hm_scale(inside, plan->reach);
    }
}

#endif
