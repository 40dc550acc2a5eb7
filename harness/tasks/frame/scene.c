#include "harness/tasks/frame/scene.h"

#include "common/memory.h"
#include "common/random.h"
#include "harness/oracle/span.h"

#include <stdlib.h>

#define TOP_SPEED 0.1 // In radii a frame.
#define TOP_SPIN 0.02 // Up to 2.3 degrees a frame.

enum { WARM_UP_FRAMES = 3 };

hm_sphere hm_ball_around(hm_points points) {
    hm_aabb box = hm_extent_of(points).box;
    hm_sphere ball = {hm_scale(hm_add(box.min, box.max), 0.5)};
    for (size_t i = 0; i < points.count; i++)
        ball.radius = fmax(ball.radius, hm_length(hm_sub(points.data[i], ball.center)));
    return ball;
}

static hm_vec3 *in_unit_ball(hm_points points) {
    hm_sphere ball = hm_ball_around(points);
    hm_vec3 *resized = hm_allocate(points.count, sizeof *resized);
    for (size_t i = 0; i < points.count && ball.radius > 0; i++)
        resized[i] = hm_scale(hm_sub(points.data[i], ball.center), 1 / ball.radius);
    return resized;
}

/// By Newton's method from above, since cbrt() rounds differently from one library to the next.
static double cube_root(double x) {
    double root = fmax(x, 1);
    for (int step = 0; step < 100; step++)
        root = (2 * root + x / (root * root)) / 3;
    return root;
}

static hm_object_course random_course(gsl_rng *random, double reach) {
    hm_object_course course;
    hm_random_rotation(random, course.rotation);
    course.axis = hm_random_direction(random);
    course.start.x = hm_random_between(random, -1, 1);
    course.start.y = hm_random_between(random, -1, 1);
    course.start.z = hm_random_between(random, -1, 1);
    course.velocity = hm_scale(hm_random_in_ball(random), TOP_SPEED / reach);
    course.swing = hm_random_between(random, -1, 1);
    course.spin = hm_random_between(random, 0, TOP_SPIN);
    return course;
}

hm_crowd hm_crowd_make(const hm_body bodies[HM_MODELS], hm_crowd_settings settings) {
    double volume = (double)settings.objects * (4 * M_PI / 3) / settings.crowding;
    hm_crowd crowd = {{{WARM_UP_FRAMES, settings.frames}, settings.objects, cube_root(volume) / 2},
                      .courses = hm_allocate(settings.objects, sizeof(hm_object_course))};
    for (int i = 0; i < HM_MODELS; i++) {
        crowd.models[i] = bodies[i];
        crowd.models[i].points.data = crowd.resized[i] = in_unit_ball(bodies[i].points);
    }
    gsl_rng *random = hm_random_create(settings.seed, "frame");
    for (size_t i = 0; i < settings.objects; i++)
        crowd.courses[i] = random_course(random, crowd.plan.reach);
    gsl_rng_free(random);
    return crowd;
}

hm_crowd hm_crowd_in_place(const hm_body bodies[HM_MODELS]) {
    hm_crowd crowd = {{{0, 1}, HM_MODELS},
                      .courses = hm_allocate(HM_MODELS, sizeof(hm_object_course))};
    for (int i = 0; i < HM_MODELS; i++) {
        crowd.models[i] = bodies[i];
        crowd.courses[i] = (hm_object_course){.rotation = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    }
    return crowd;
}

void hm_crowd_free(hm_crowd *crowd) {
    for (int i = 0; i < HM_MODELS; i++)
        free(crowd->resized[i]);
    free(crowd->courses);
}
