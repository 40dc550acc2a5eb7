/// Two moving bodies as a sweep sees them: along the world's axes, but from the centre of A. Bodies
/// far from the origin so keep their digits, and a move that both share costs none.
#ifndef ALGORITHMS_CONVEX_COURSE_H
#define ALGORITHMS_CONVEX_COURSE_H

#include <hullmark/module.h>
#include <hullmark/sweep.h>
#include <hullmark/vector.h>

/// How a body is turned.
typedef struct {
    hm_vec3 axes[3]; ///< Its own, in the world.
    hm_vec3 arm;     ///< From its pivot to its centre.
} hm_attitude;

typedef struct {
    const hm_movement *movement;
    hm_attitude start;
    hm_vec3 axis; ///< Of its turn: a unit vector, or zero.
    double rate;  ///< The length of its turn.
} hm_mover;

typedef struct {
    hm_mover movers[2];
    hm_vec3 across; ///< From A's centre to B's, at time 0.
    hm_vec3 move;   ///< B's, less A's.
    double slip;    ///< No point of B is faster, as seen by someone who turns with A.
    double hair;    ///< A length safely above the rounding of any gap.
} hm_course;

typedef struct {
    double time;
    hm_attitude attitudes[2];
    hm_vec3 across;
} hm_moment;

/// Each body's centre is that of the sphere `around` it, in its own frame. Borrows the movements,
/// and fails if they pass the limits of sweep.h.
hm_status hm_course_set(hm_course *course, const hm_movement *of_a, const hm_movement *of_b,
                        const hm_sphere around[2]);

/// Passes a sweep's status on, and tells a module's caller why it is HM_UNSUPPORTED.
hm_status hm_course_explain(hm_call *call, hm_status status);

hm_moment hm_course_at(const hm_course *course, double time);

/// Places B's offsets from its centre among A's.
hm_pose hm_moment_pose(const hm_moment *moment);

/// Where an offset from A's centre is in the world.
hm_vec3 hm_course_in_world(const hm_course *course, const hm_moment *moment, hm_vec3 offset);

/// How far from the axis of its turn a point of the body is, given its offset from the centre.
static inline double hm_mover_lever(const hm_mover *mover, hm_vec3 offset) {
    hm_vec3 from_pivot = hm_add(mover->start.arm, hm_unrotate(mover->start.axes, offset));
    return hm_length(hm_cross(mover->axis, from_pivot));
}

#endif
