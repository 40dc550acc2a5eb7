#include "harness/tasks/distance/solid.h"

#include <hullmark/vector.h>

/// The corners go evenly round a square, since sines differ from one machine to the next.
static hm_vec3 corner_of(hm_solid_form form, int i) {
    int quarters = 4 * (i % form.sides);
    hm_vec3 corner = {1, 2.0 * (quarters % form.sides) / form.sides - 1, 0};
    for (int turn = 0; turn < quarters / form.sides; turn++)
        corner = (hm_vec3){-corner.y, corner.x, 0};
    return hm_multiply(form.sides == 4 ? corner : hm_normalize(corner), form.half_extents);
}

void hm_solid_make(hm_solid_form form, hm_solid *solid) {
    hm_vec3 up = {0, 0, form.half_extents.z};
    solid->point_count = solid->normal_count = 0;
    for (int axis = 0; axis < 3; axis++)
        solid->normals[solid->normal_count++] = hm_pose_identity().rotation[axis];
    for (int i = 0; i < form.sides; i++) {
        hm_vec3 corner = corner_of(form, i), edge = hm_sub(corner_of(form, i + 1), corner);
        hm_vec3 base = solid->points[solid->point_count++] = hm_sub(corner, up);
        hm_vec3 top = solid->points[solid->point_count++] = hm_add_scaled(up, corner, form.taper);
        hm_vec3 normal = hm_cross(edge, up.z > 0 ? hm_sub(top, base) : (hm_vec3){0, 0, 1});
        if (hm_dot(normal, normal) > 0)
            solid->normals[solid->normal_count++] = hm_normalize(normal);
    }
}

void hm_solid_turn(hm_solid *solid, const hm_vec3 rows[3]) {
    for (size_t i = 0; i < solid->point_count; i++)
        solid->points[i] = hm_rotate(rows, solid->points[i]);
    for (size_t i = 0; i < solid->normal_count; i++)
        solid->normals[i] = hm_rotate(rows, solid->normals[i]);
}

void hm_solid_move(hm_solid *solid, double scale, hm_vec3 shift) {
    for (size_t i = 0; i < solid->point_count; i++)
        solid->points[i] = hm_add_scaled(shift, solid->points[i], scale);
}

typedef struct {
    double low, high;
} interval;

/// Taken from a nearby origin, to keep the digits of far bodies.
static interval heights_of(hm_points points, hm_vec3 origin, hm_vec3 normal) {
    interval span = {INFINITY, -INFINITY};
    for (size_t i = 0; i < points.count; i++) {
        double height = hm_dot(normal, hm_sub(points.data[i], origin));
        span.low = height < span.low ? height : span.low;
        span.high = height > span.high ? height : span.high;
    }
    return span;
}

double hm_slab_between(hm_points a, hm_points b, hm_vec3 normal) {
    return heights_of(b, a.data[0], normal).low - heights_of(a, a.data[0], normal).high;
}

double hm_solid_clearance(const hm_solid *solid, hm_points points) {
    double widest = -INFINITY;
    for (size_t i = 0; i < solid->normal_count; i++) {
        interval own = heights_of(hm_solid_points(solid), solid->points[0], solid->normals[i]);
        interval other = heights_of(points, solid->points[0], solid->normals[i]);
        widest = fmax(widest, fmax(other.low - own.high, own.low - other.high));
    }
    return widest;
}
