#include "harness/oracle/rays.h"

#include "common/memory.h"

#include <hullmark/shapes.h>
#include <hullmark/vector.h>

#include <float.h>
#include <stdlib.h>

enum { MOST_IN_LEAF = 4, MOST_SPATIAL_DEPTH = 60 };

typedef struct {
    hm_vec3 corners[3];
} triangle;

/// The boxes are in the order of a walk that enters them all.
typedef struct {
    hm_aabb box;
    size_t first, count;
    size_t after; ///< The next box that is not within this one.
} group;

struct hm_oracle_target {
    triangle *triangles;
    group *groups;
    size_t group_count;
};

/// Moves to the front those whose first corner is in the lower half of the box.
static size_t split(triangle *triangles, size_t count, hm_aabb box) {
    int axis = hm_dominant_axis(hm_sub(box.max, box.min));
    double middle = hm_coordinate(hm_add(box.min, box.max), axis) / 2;
    size_t lower = 0;
    for (size_t i = 0; i < count; i++) {
        if (hm_coordinate(triangles[i].corners[0], axis) < middle) {
            triangle moved = triangles[i];
            triangles[i] = triangles[lower];
            triangles[lower++] = moved;
        }
    }
    return lower;
}

static void add_group(hm_oracle_target *target, size_t first, size_t count, int depth) {
    triangle *triangles = target->triangles + first;
    hm_aabb box = {triangles->corners[0], triangles->corners[0]};
    for (size_t i = 0; i < 3 * count; i++) {
        hm_vec3 corner = triangles[i / 3].corners[i % 3];
        box = (hm_aabb){hm_min(box.min, corner), hm_max(box.max, corner)};
    }
    size_t self = target->group_count;
    *HM_APPEND(target->groups, target->group_count) = (group){box, first, count};
    if (count > MOST_IN_LEAF) {
        size_t lower = depth < MOST_SPATIAL_DEPTH ? split(triangles, count, box) : 0;
        lower = lower > 0 && lower < count ? lower : count / 2;
        add_group(target, first, lower, depth + 1);
        add_group(target, first + lower, count - lower, depth + 1);
    }
    target->groups[self].after = target->group_count;
}

hm_oracle_target *hm_oracle_target_create(const hm_body *body) {
    hm_oracle_target *target = hm_allocate(1, sizeof *target);
    target->triangles = hm_allocate(body->triangle_count, sizeof(triangle));
    for (size_t i = 0; i < body->triangle_count; i++)
        for (int j = 0; j < 3; j++)
            target->triangles[i].corners[j] = body->points.data[body->triangles[i].corner[j]];
    add_group(target, 0, body->triangle_count, 0);
    return target;
}

void hm_oracle_target_free(hm_oracle_target *target) {
    if (!target)
        return;
    free(target->triangles);
    free(target->groups);
    free(target);
}

/// Each t here has two roundings, and the comparison allows for far more.
static bool may_enter(const hm_aabb *box, const hm_ray *ray, double before) {
    double enter = 0, leave = before;
    for (int axis = 0; axis < 3; axis++) {
        double low = hm_coordinate(hm_sub(box->min, ray->origin), axis);
        double high = hm_coordinate(hm_sub(box->max, ray->origin), axis);
        double speed = hm_coordinate(ray->direction, axis);
        if (speed == 0) {
            if (low > 0 || high < 0)
                return false;
            continue;
        }
        double from = (speed > 0 ? low : high) / speed, to = (speed > 0 ? high : low) / speed;
        enter = from > enter ? from : enter;
        leave = to < leave ? to : leave;
    }
    return enter <= leave * (1 + 8 * DBL_EPSILON) + DBL_MIN;
}

double hm_oracle_first_hit(const hm_oracle_target *target, const hm_ray *ray) {
    double first = INFINITY;
    for (size_t i = 0; i < target->group_count;) {
        const group *at = &target->groups[i];
        bool entered = may_enter(&at->box, ray, first);
        for (size_t j = 0; entered && at->count <= MOST_IN_LEAF && j < at->count; j++)
            first =
                fmin(first, hm_oracle_triangle_hit(target->triangles[at->first + j].corners, ray));
        i = entered ? i + 1 : at->after;
    }
    return first;
}
