/// Boxes in motion. Any frame comes straight from its number, with the same bits in the program
/// and in a worker, so no frame is ever stored.
#ifndef HARNESS_TASKS_PAIRS_MOTION_H
#define HARNESS_TASKS_PAIRS_MOTION_H

#include "harness/measure/bytes.h"

#include <hullmark/shapes.h>

/// A box that moves keeps its velocity, and bounces off the bounds of its group.
typedef enum { HM_MOVES, HM_RESTS, HM_TELEPORTS } hm_gait;

typedef struct {
    float velocity[3]; ///< As a share of the top speed.
    uint16_t gait, group;
} hm_box_course;

typedef struct {
    double top_speed; ///< A length a frame.
    uint64_t seed, group_count;
} hm_motion_head;

/// It borrows its arrays.
typedef struct {
    const hm_vec3 *corners;
    size_t count; ///< Of boxes.
    hm_motion_head head;
    const hm_aabb *bounds; ///< Of each group.
    const hm_box_course *courses;
} hm_box_motion;

/// Gives each of a scene's boxes its course, and writes the head, the bounds and the courses.
/// `speed` is in lengths of a typical box. At 0 every box rests.
void hm_plot_courses(const hm_body *scene, double speed, uint32_t seed, hm_bytes *bytes);

/// Reads what that wrote.
hm_box_motion hm_box_motion_take(const hm_body *scene, hm_cursor *cursor);

/// The box with these two corners, in either order.
hm_aabb hm_box_of_corners(const hm_vec3 corners[2]);

/// Frames before 0 are as good as any other.
void hm_move_boxes(const hm_box_motion *motion, int64_t frame, hm_aabb *boxes);

#endif
