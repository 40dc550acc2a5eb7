/// How each of a scene's boxes will move.
#include "harness/tasks/pairs/motion.h"

#include "common/memory.h"
#include "common/random.h"
#include "datasets/generators/boxes.h"

#include <hullmark/vector.h>

#include <gsl/gsl_statistics_double.h>
#include <stdlib.h>

/// The median of the boxes' mean sides, rounded to a power of 2, which is 1 for sides drawn
/// from 0.5 to 1.5. Boxes of no size have no say; if all are so, it is a hundredth of the scene.
static double typical_length(const hm_vec3 *corners, size_t count) {
    double *sides = hm_allocate(count, sizeof *sides), reach = 0;
    size_t solid = 0;
    for (size_t i = 0; i < count; i++) {
        hm_vec3 size = hm_abs(hm_sub(corners[2 * i], corners[2 * i + 1]));
        sides[solid] = (size.x + size.y + size.z) / 3;
        solid += sides[solid] > 0;
        reach = fmax(reach, hm_length(hm_sub(corners[2 * i], corners[0])));
    }
    int exponent;
    frexp((solid ? gsl_stats_median(sides, 1, solid) : reach / 100) / 1.5, &exponent);
    free(sides);
    return ldexp(1, exponent);
}

static hm_box_course course_of(const int32_t labels[2], gsl_rng *random) {
    hm_vec3 velocity = hm_random_in_ball(random);
    return (hm_box_course){
        {(float)velocity.x, (float)velocity.y, (float)velocity.z},
        .gait = labels[1] == HM_LABEL_RESTS       ? HM_RESTS
                : labels[1] == HM_LABEL_TELEPORTS ? HM_TELEPORTS
                                                  : HM_MOVES,
        .group = (uint16_t)(labels[0] < 0 && labels[0] >= -HM_MOST_GROUPS ? -labels[0] : 0),
    };
}

void hm_plot_courses(const hm_body *scene, double speed, uint32_t seed, hm_bytes *bytes) {
    const hm_vec3 *corners = scene->points.data;
    size_t count = scene->points.count / 2;
    hm_motion_head head = {speed * typical_length(corners, count), seed};
    hm_box_course *courses = hm_allocate(count, sizeof *courses);
    hm_aabb *bounds = NULL;
    gsl_rng *random = hm_random_create(seed, "courses");
    for (size_t i = 0; i < count; i++) {
        courses[i] = course_of(scene->labels ? &scene->labels[2 * i] : (int32_t[2]){0}, random);
        courses[i].gait = speed > 0 ? courses[i].gait : HM_RESTS;
        while (head.group_count <= courses[i].group)
            *HM_APPEND(bounds, head.group_count) =
                (hm_aabb){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
        hm_aabb box = hm_box_of_corners(&corners[2 * i]), *group = &bounds[courses[i].group];
        *group = (hm_aabb){hm_min(group->min, box.min), hm_max(group->max, box.max)};
    }
    hm_bytes_put(bytes, &head, 1, sizeof head);
    hm_bytes_put(bytes, bounds, head.group_count, sizeof *bounds);
    hm_bytes_put(bytes, courses, count, sizeof *courses);
    gsl_rng_free(random);
    free(bounds);
    free(courses);
}
