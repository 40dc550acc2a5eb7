#include "harness/oracle/movement.h"

#include <hullmark/vector.h>

/// By the unit quaternion of the turn so far.
static hm_vec3 turned(hm_vec3 v, hm_vec3 imaginary, double real) {
    hm_vec3 twice = hm_scale(hm_cross(imaginary, v), 2);
    return hm_add(hm_add_scaled(v, twice, real), hm_cross(imaginary, twice));
}

hm_pose hm_oracle_pose_at(const hm_movement *movement, double time, hm_vec3 origin) {
    double half = hm_length(movement->turn) * time / 2;
    hm_vec3 back = hm_scale(hm_normalize(movement->turn), -sin(half));
    hm_pose pose = hm_pose_identity();
    for (int row = 0; row < 3; row++)
        pose.rotation[row] =
            hm_unrotate(movement->rotation, turned(pose.rotation[row], back, cos(half)));
    pose.translation = hm_add_scaled(hm_sub(movement->position, origin), movement->move, time);
    return pose;
}

hm_oracle_sight hm_oracle_sight_of(const hm_movement *watcher, const hm_movement *other,
                                   double time) {
    hm_movement overtaking = *other;
    overtaking.move = hm_sub(other->move, watcher->move);
    hm_pose own = hm_oracle_pose_at(watcher, time, watcher->position);
    hm_pose seen = hm_oracle_pose_at(&overtaking, time, watcher->position);
    hm_pose back = hm_pose_inverse(&own);
    hm_oracle_sight sight = {time};
    for (int row = 0; row < 3; row++)
        sight.pose.rotation[row] = hm_unrotate(seen.rotation, back.rotation[row]);
    sight.pose.translation = hm_rotate(back.rotation, seen.translation);
    sight.velocity = hm_rotate(back.rotation,
                               hm_sub(overtaking.move, hm_cross(watcher->turn, seen.translation)));
    sight.spin = hm_rotate(back.rotation, hm_sub(other->turn, watcher->turn));
    return sight;
}

static hm_vec3 velocity_of(const hm_oracle_sight *sight, hm_vec3 point) {
    return hm_add(sight->velocity, hm_cross(sight->spin, hm_rotate(sight->pose.rotation, point)));
}

void hm_oracle_cubic(const hm_oracle_sight *from, const hm_oracle_sight *to, hm_vec3 point,
                     hm_vec3 controls[4]) {
    double third = (to->time - from->time) / 3;
    controls[0] = hm_pose_apply(&from->pose, point);
    controls[3] = hm_pose_apply(&to->pose, point);
    controls[1] = hm_add_scaled(controls[0], velocity_of(from, point), third);
    controls[2] = hm_add_scaled(controls[3], velocity_of(to, point), -third);
}

/// Hermite's remainder: the fourth derivative, times the span's fourth power, over 384.
double hm_oracle_cubic_error(const hm_movement *watcher, const hm_movement *other,
                             const hm_oracle_sight *from, const hm_oracle_sight *to,
                             double radius) {
    double span = to->time - from->time;
    double own = hm_length(watcher->turn) * span, both = own + hm_length(other->turn) * span;
    double away = fmax(hm_length(from->pose.translation), hm_length(to->pose.translation));
    double moved = hm_length(hm_sub(other->move, watcher->move)) * span;
    return (pow(both, 4) * radius + pow(own, 3) * (own * away + 4 * moved)) / 384;
}
