/// How large the two meshes are, where they are, and how they bend, frame by frame.
#ifndef HARNESS_TASKS_COLLIDE_SCENE_H
#define HARNESS_TASKS_COLLIDE_SCENE_H

#include "harness/tasks/collide/questions.h"
#include "harness/tasks/poses.h"

/// A body's radius is how far its triangles reach from the middle of their box.
typedef enum {
    HM_SCENE_BESIDE, ///< B is `gap` times A's radius from A. With no gap, it touches half the time.
    HM_SCENE_NESTED, ///< B has 1 + `gap` times A's radius, and tumbles about A's middle.
    HM_SCENE_FLIGHT, ///< B has a fifth of A's radius, and flies through A's box.
} hm_scene_kind;

typedef struct {
    hm_scene_kind kind;
    hm_motion motion;
    double gap;
    double deform; ///< The most that a body's ends bow, as a share of its length.
    uint32_t seed;
} hm_scene_settings;

/// Sets the plan's shapings, and all of its frames. Both bodies must have triangles.
void hm_collide_scene_make(const hm_body bodies[2], const hm_scene_settings *settings,
                           hm_collide_plan *plan, hm_collide_frame *frames);

#endif
