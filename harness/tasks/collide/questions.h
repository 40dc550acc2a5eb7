/// What passes to and from a worker for `collide`. The questions are an hm_collide_plan, then an
/// hm_collide_frame for each pose. The answers are a size_t for each frame, and then for each frame
/// that many hm_pair.
#ifndef HARNESS_TASKS_COLLIDE_QUESTIONS_H
#define HARNESS_TASKS_COLLIDE_QUESTIONS_H

#include "harness/tasks/frames.h"

#include <hullmark/mesh.h>
#include <hullmark/vector.h>

/// How a body's points become those that a module sees. The worker and the judge both work them
/// out, to the same bits.
typedef struct {
    double scale;
    hm_vec3 middle; ///< Of the scaled body.
    hm_vec3 along;  ///< Its longest axis, divided by half its length.
    hm_vec3 bow;    ///< How far a bend of 1 moves its ends against its middle.
} hm_shaping;

typedef struct {
    hm_frames frames;
    hm_contacts_wanted wanted;
    int deforms;
    hm_shaping shapings[2];
} hm_collide_plan;

typedef struct {
    hm_pose pose;
    double bend;
} hm_collide_frame;

static inline void hm_shape_points(const hm_shaping *shaping, double bend, hm_points points,
                                   hm_vec3 *shaped) {
    for (size_t i = 0; i < points.count; i++) {
        hm_vec3 point = hm_scale(points.data[i], shaping->scale);
        double out = hm_dot(shaping->along, hm_sub(point, shaping->middle));
        shaped[i] = hm_add_scaled(point, shaping->bow, bend * (out * out - 1.0 / 3));
    }
}

/// Whether the body needs points of its own.
static inline bool hm_plan_shapes(const hm_collide_plan *plan, int body) {
    return plan->deforms || plan->shapings[body].scale != 1;
}

#endif
