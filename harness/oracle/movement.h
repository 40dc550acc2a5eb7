/// Where one moving body is, as the other sees it. Here a body's points are offsets from its pivot.
#ifndef HARNESS_ORACLE_MOVEMENT_H
#define HARNESS_ORACLE_MOVEMENT_H

#include <hullmark/sweep.h>

/// The pose of a body at a time, in a world whose origin is at `origin`.
hm_pose hm_oracle_pose_at(const hm_movement *movement, double time, hm_vec3 origin);

/// The other body at one time, in the watcher's frame.
typedef struct {
    double time;
    hm_pose pose;
    hm_vec3 velocity; ///< Of its pivot.
    hm_vec3 spin;
} hm_oracle_sight;

hm_oracle_sight hm_oracle_sight_of(const hm_movement *watcher, const hm_movement *other,
                                   double time);

/// Writes the four control points of the cubic that has a point's place and velocity at both ends.
/// The cubic lies in their hull.
void hm_oracle_cubic(const hm_oracle_sight *from, const hm_oracle_sight *to, hm_vec3 point,
                     hm_vec3 controls[4]);

/// How far the true path may be from that cubic, for any point within `radius` of its pivot.
double hm_oracle_cubic_error(const hm_movement *watcher, const hm_movement *other,
                             const hm_oracle_sight *from, const hm_oracle_sight *to, double radius);

#endif
