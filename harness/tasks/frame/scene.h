/// A crowd of objects that fly and turn in a cube, and pass through each other.
#ifndef HARNESS_TASKS_FRAME_SCENE_H
#define HARNESS_TASKS_FRAME_SCENE_H

#include "harness/tasks/frame/questions.h"

#include <hullmark/shapes.h>

typedef struct {
    hm_crowd_plan plan;
    hm_body models[HM_MODELS];
    hm_vec3 *resized[HM_MODELS]; ///< The models' points, or NULL if they are the bodies' own.
    hm_object_course *courses;
} hm_crowd;

typedef struct {
    size_t objects, frames;
    double crowding; ///< The volume of the objects' balls, over the cube's.
    uint32_t seed;
} hm_crowd_settings;

/// The models are the bodies, centred and scaled to fit the unit ball. Borrows their triangles.
hm_crowd hm_crowd_make(const hm_body bodies[HM_MODELS], hm_crowd_settings settings);

/// One frame, with one object for each body, where its file put it. Borrows the bodies' arrays.
hm_crowd hm_crowd_in_place(const hm_body bodies[HM_MODELS]);

void hm_crowd_free(hm_crowd *crowd);

/// The least ball about the middle of the points' box.
hm_sphere hm_ball_around(hm_points points);

#endif
