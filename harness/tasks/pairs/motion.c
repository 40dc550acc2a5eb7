#include "harness/tasks/pairs/motion.h"

#include "harness/tasks/pairs/fingerprint.h"

#include <hullmark/vector.h>

hm_box_motion hm_box_motion_take(const hm_body *scene, hm_cursor *cursor) {
    hm_box_motion motion = {scene->points.data, scene->points.count / 2,
                            *HM_TAKE(cursor, hm_motion_head, 1)};
    motion.bounds = HM_TAKE(cursor, hm_aabb, motion.head.group_count);
    motion.courses = HM_TAKE(cursor, hm_box_course, motion.count);
    return motion;
}

hm_aabb hm_box_of_corners(const hm_vec3 corners[2]) {
    return (hm_aabb){hm_min(corners[0], corners[1]), hm_max(corners[0], corners[1])};
}

/// Where a point is that has run so far along a line, turning back at 0 and at `room`.
static double bounced(double distance, double room) {
    if (room * 0x1p50 <= fabs(distance))
        return 0;
    double laps = fabs(distance) / (2 * room);
    return 2 * room * fabs(laps - (double)(int64_t)(laps + 0.5));
}

static double anywhere(uint64_t *state, double room) {
    *state = hm_scramble(*state);
    return room * (double)(*state >> 11) * 0x1p-53;
}

static hm_aabb moved(const hm_box_motion *motion, size_t index, int64_t frame) {
    hm_aabb box = hm_box_of_corners(&motion->corners[2 * index]);
    const hm_box_course *course = &motion->courses[index];
    if (course->gait == HM_RESTS)
        return box;
    const hm_aabb *bounds = &motion->bounds[course->group];
    hm_vec3 start = hm_sub(box.min, bounds->min), now;
    hm_vec3 room = hm_add(start, hm_sub(bounds->max, box.max));
    if (course->gait == HM_TELEPORTS) {
        uint64_t state = hm_scramble(motion->head.seed << 32 | index) + (uint64_t)frame;
        now.x = anywhere(&state, room.x);
        now.y = anywhere(&state, room.y);
        now.z = anywhere(&state, room.z);
    } else {
        hm_vec3 velocity = {course->velocity[0], course->velocity[1], course->velocity[2]};
        hm_vec3 run = hm_add_scaled(start, velocity, motion->head.top_speed * (double)frame);
        now = hm_vec3_of(bounced(run.x, room.x), bounced(run.y, room.y), bounced(run.z, room.z));
    }
    hm_vec3 shift = hm_sub(now, start);
    return (hm_aabb){hm_add(box.min, shift), hm_add(box.max, shift)};
}

void hm_move_boxes(const hm_box_motion *motion, int64_t frame, hm_aabb *boxes) {
    for (size_t i = 0; i < motion->count; i++)
        boxes[i] = moved(motion, i, frame);
}
