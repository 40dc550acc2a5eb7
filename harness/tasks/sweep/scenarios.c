#include "harness/tasks/sweep/scenarios.h"

#include "common/random.h"
#include "harness/oracle/span.h"

#include <hullmark/vector.h>

#define TARGET_DRIFT 0.1 // As a share of the projectile's way.
#define LEAST_SLOPE 0.03 // Of a run at the wall.

hm_movement hm_resting(hm_points points) {
    hm_aabb box = hm_extent_of(points).box;
    hm_vec3 center = hm_scale(hm_add(box.min, box.max), 0.5);
    return (hm_movement){center, center, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
}

typedef struct {
    hm_scenario scenario;
    hm_points points[2];
    hm_extent extents[2];
    gsl_rng *random;
} staging;

/// Two points have no size, but must still move.
static double first_size(double size, double otherwise) {
    return size > 0 ? size : otherwise > 0 ? otherwise : 1;
}

static hm_vec3 random_turn(const staging *stage, hm_vec3 axis) {
    return hm_scale(axis, hm_random_between(stage->random, -1, 1) * stage->scenario.spin);
}

static void tumble(const staging *stage, hm_movement *body) {
    hm_random_rotation(stage->random, body->rotation);
    body->turn = random_turn(stage, hm_random_direction(stage->random));
}

/// The shot starts clear of the target. It is aimed at one of its points, and goes somewhat wide.
static void shoot(const staging *stage, hm_movement *target, hm_movement *shot) {
    gsl_rng *random = stage->random;
    tumble(stage, target);
    tumble(stage, shot);
    double size_a = stage->extents[0].size, size_b = stage->extents[1].size;
    double way = stage->scenario.speed * first_size(fmax(size_a, size_b), 0);
    double clear = (size_a + size_b) / 2;
    hm_vec3 heading = hm_random_direction(random);
    hm_vec3 spot = stage->points[0].data[gsl_rng_uniform_int(random, stage->points[0].count)];
    hm_vec3 aim = hm_add_scaled(hm_rotate(target->rotation, hm_sub(spot, target->pivot)),
                                hm_random_in_ball(random), clear);
    double range = clear + hm_random_between(random, 0, fmax(way - clear, 0));
    target->move = hm_scale(hm_random_in_ball(random), TARGET_DRIFT * way);
    shot->move = hm_add_scaled(target->move, heading, way);
    shot->position =
        hm_add(target->position, hm_add_scaled(aim, heading, -hm_dot(aim, heading) - range));
}

static double reach_along(hm_points points, const hm_movement *body, hm_vec3 direction) {
    hm_vec3 local = hm_unrotate(body->rotation, direction);
    double reach = -INFINITY;
    for (size_t i = 0; i < points.count; i++)
        reach = fmax(reach, hm_dot(local, hm_sub(points.data[i], body->pivot)));
    return reach;
}

/// The wall's normal is the thinnest axis of its box. Unturned, the player would reach a spot on
/// that side of the box at a time from 0 to 2.
static void run_at(const staging *stage, const hm_movement *wall, hm_movement *player) {
    gsl_rng *random = stage->random;
    hm_vec3 half = hm_sub(stage->extents[0].box.max, wall->pivot);
    const hm_pose world = hm_pose_identity();
    int thin = half.x <= half.y && half.x <= half.z ? 0 : half.y <= half.z ? 1 : 2;
    hm_vec3 out = hm_scale(world.rotation[thin], gsl_rng_uniform_int(random, 2) ? 1 : -1);
    hm_vec3 along =
        hm_scale(world.rotation[(thin + 1) % 3], gsl_rng_uniform_int(random, 2) ? 1 : -1);
    hm_vec3 up = world.rotation[(thin + 2) % 3];

    hm_random_rotation(random, player->rotation);
    player->turn = random_turn(stage, up);
    double slope = hm_random_between(random, LEAST_SLOPE, 1);
    double way = stage->scenario.speed * first_size(stage->extents[1].size, stage->extents[0].size);
    player->move =
        hm_scale(hm_add_scaled(hm_scale(along, sqrt(1 - slope * slope)), out, -slope), way);

    hm_vec3 spot = hm_add(out, hm_scale(along, hm_random_between(random, -1, 1)));
    spot = hm_multiply(hm_add_scaled(spot, up, hm_random_between(random, -1, 1)), half);
    spot = hm_add_scaled(spot, out, reach_along(stage->points[1], player, hm_scale(out, -1)));
    player->position =
        hm_add(wall->position, hm_add_scaled(spot, player->move, -hm_random_between(random, 0, 2)));
}

void hm_make_sweeps(const hm_body bodies[2], hm_scenario scenario, uint32_t seed,
                    hm_movement *movements, size_t count) {
    staging stage = {scenario,
                     {bodies[0].points, bodies[1].points},
                     {hm_extent_of(bodies[0].points), hm_extent_of(bodies[1].points)},
                     hm_random_create(seed, "sweeps")};
    hm_movement a = hm_resting(bodies[0].points), b = hm_resting(bodies[1].points);
    for (hm_movement *pair = movements; pair < movements + 2 * count; pair += 2) {
        pair[0] = a;
        pair[1] = b;
        if (scenario.kind == HM_SCENARIO_PROJECTILE)
            shoot(&stage, &pair[0], &pair[1]);
        else
            run_at(&stage, &pair[0], &pair[1]);
    }
    gsl_rng_free(stage.random);
}
