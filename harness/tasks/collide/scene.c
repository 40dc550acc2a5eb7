#include "harness/tasks/collide/scene.h"

#include "common/memory.h"
#include "harness/oracle/span.h"
#include "harness/tasks/path.h"

#include <stdlib.h>

#define FLYER_SHARE 0.2

typedef struct {
    hm_vec3 *corners; ///< The points that triangles use.
    size_t count;
    hm_vec3 middle, half;
    double radius;
} outline;

static outline outline_of(const hm_body *body) {
    outline made = {hm_allocate(body->points.count, sizeof(hm_vec3))};
    bool *used = hm_allocate(body->points.count, sizeof *used);
    for (size_t i = 0; i < 3 * body->triangle_count; i++)
        used[body->triangles[i / 3].corner[i % 3]] = true;
    for (size_t i = 0; i < body->points.count; i++)
        if (used[i])
            made.corners[made.count++] = body->points.data[i];
    free(used);

    hm_aabb box = hm_extent_of((hm_points){made.corners, made.count}).box;
    made.half = hm_scale(hm_sub(box.max, box.min), 0.5);
    made.middle = hm_add(box.min, made.half);
    for (size_t i = 0; i < made.count; i++)
        made.radius = fmax(made.radius, hm_length(hm_sub(made.corners[i], made.middle)));
    return made;
}

static hm_shaping shaping_of(const outline *body, double scale) {
    static const hm_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    int longest = hm_dominant_axis(body->half);
    double half = scale * hm_coordinate(body->half, longest);
    return (hm_shaping){scale, hm_scale(body->middle, scale),
                        hm_scale(axes[longest], half > 0 ? 1 / half : 0),
                        hm_scale(axes[(longest + 1) % 3], 2 * half)};
}

static double scale_of_b(const outline *a, const outline *b, const hm_scene_settings *settings) {
    if (settings->kind == HM_SCENE_BESIDE || a->radius == 0 || b->radius == 0)
        return 1;
    return (settings->kind == HM_SCENE_NESTED ? 1 + settings->gap : FLYER_SHARE) * a->radius /
           b->radius;
}

static hm_vec3 farthest_along(const outline *body, hm_vec3 direction) {
    hm_vec3 farthest = body->corners[0];
    double reach = -INFINITY;
    for (size_t i = 0; i < body->count; i++) {
        double height = hm_dot(direction, hm_sub(body->corners[i], body->middle));
        if (height > reach)
            reach = height, farthest = body->corners[i];
    }
    return farthest;
}

/// Two corners face each other across an empty slab, so the gap between the surfaces is its width.
static hm_pose pose_at_gap(const outline *a, const outline *b, const hm_placing *place,
                           double gap) {
    hm_vec3 towards_a = hm_unrotate(place->rotation, hm_scale(place->direction, -1));
    hm_vec3 spot = hm_add_scaled(farthest_along(a, place->direction), place->direction, gap);
    return hm_pose_carrying(place, farthest_along(b, towards_a), spot);
}

static void hover(const hm_body bodies[2], const hm_scene_settings *settings,
                  hm_collide_frame *frames, size_t count) {
    hm_oracle_body a = hm_oracle_body_of(&bodies[0], NULL), b = hm_oracle_body_of(&bodies[1], NULL);
    hm_pose *poses = hm_allocate(count, sizeof *poses);
    hm_make_touching_poses(&a, &b, settings->motion, settings->seed, poses, count);
    for (size_t i = 0; i < count; i++)
        frames[i].pose = poses[i];
    free(poses);
    hm_oracle_body_free(&a);
    hm_oracle_body_free(&b);
}

void hm_collide_scene_make(const hm_body bodies[2], const hm_scene_settings *settings,
                           hm_collide_plan *plan, hm_collide_frame *frames) {
    outline a = outline_of(&bodies[0]), b = outline_of(&bodies[1]);
    plan->shapings[0] = shaping_of(&a, 1);
    plan->shapings[1] = shaping_of(&b, scale_of_b(&a, &b, settings));
    plan->deforms = settings->deform > 0;

    size_t count = plan->frames.warm_up + plan->frames.count;
    hm_placing *path = hm_make_path(settings->motion, settings->seed, "collide", count);
    for (size_t i = 0; i < count; i++) {
        const hm_placing *place = &path[i];
        double roaming = settings->kind == HM_SCENE_FLIGHT ? place->phase : 0;
        hm_vec3 spot = hm_add_scaled(a.middle, hm_multiply(a.half, place->direction), roaming);
        frames[i].pose = settings->kind == HM_SCENE_BESIDE && settings->gap > 0
                             ? pose_at_gap(&a, &b, place, settings->gap * a.radius)
                             : hm_pose_carrying(place, plan->shapings[1].middle, spot);
        frames[i].bend = settings->deform * (2 * place->phase - 1);
    }
    if (settings->kind == HM_SCENE_BESIDE && settings->gap == 0)
        hover(bodies, settings, frames, count);
    free(path);
    free(a.corners);
    free(b.corners);
}
