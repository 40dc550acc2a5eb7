/// Seeded poses that move body B around body A, the same on every machine.
#ifndef HARNESS_TASKS_POSES_H
#define HARNESS_TASKS_POSES_H

#include <hullmark/core.h>

typedef enum { HM_MOTION_SMOOTH, HM_MOTION_RANDOM } hm_motion;

/// As shares of the larger body's size.
typedef enum {
    HM_CONTACT_APART,       ///< A slab 0.05 to 0.5 wide fits between the hulls.
    HM_CONTACT_NEAR,        ///< A slab 0.0001 to 0.01 wide.
    HM_CONTACT_OVERLAPPING, ///< The hulls share a point.
} hm_contact;

/// Smooth motion turns B, and the direction in which it lies, by up to about a degree a frame.
void hm_make_poses(hm_points a, hm_points b, hm_motion motion, hm_contact contact, uint32_t seed,
                   hm_pose *poses, size_t count);

#endif
