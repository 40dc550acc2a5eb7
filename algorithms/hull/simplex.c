#include "algorithms/hull/simplex.h"

#include "algorithms/core/predicates.h"

#include <hullmark/vector.h>

static hm_status find_bounds(hm_points points, hm_aabb *bounds) {
    hm_vec3 low = points.data[0], high = low, poison = {0, 0, 0};
    for (size_t i = 0; i < points.count; i++) {
        low = hm_min(low, points.data[i]);
        high = hm_max(high, points.data[i]);
        poison = hm_add_scaled(poison, points.data[i], 0); // NaN, once anything is not finite.
    }
    *bounds = (hm_aabb){low, high};
    return hm_finite(poison) ? HM_OK : HM_INVALID;
}

static uint32_t first_with(hm_points points, int axis, double coordinate) {
    uint32_t i = 0;
    while (hm_coordinate(points.data[i], axis) != coordinate)
        i++;
    return i;
}

/// Looks along the axes for a point off the plane of a, b and c. There is none if they are in line.
static bool find_apex(hm_vec3 a, hm_vec3 b, hm_vec3 c, hm_vec3 *apex) {
    hm_vec3 side = hm_abs(hm_sub(b, a)), size = hm_abs(a);
    double step = side.x + side.y + side.z + 0x1p-40 * (size.x + size.y + size.z);
    int best = hm_dominant_axis(hm_cross(hm_sub(b, a), hm_sub(c, a)));
    for (int turn = 0; turn < 3; turn++) {
        int axis = (best + turn) % 3;
        *apex = hm_add_scaled(a, (hm_vec3){axis == 0, axis == 1, axis == 2}, step);
        if (hm_orientation(a, b, c, *apex) != 0)
            return true;
    }
    return false;
}

// Each search guesses in floating point, and asks every point exactly only if the guess fails.

static bool find_third(hm_points points, hm_first_simplex *simplex) {
    hm_vec3 a = points.data[simplex->corner[0]], b = points.data[simplex->corner[1]];
    hm_vec3 line = hm_sub(b, a);
    uint32_t guess = 0;
    double greatest = 0;
    for (uint32_t i = 0; i < points.count; i++) {
        hm_vec3 moment = hm_cross(line, hm_sub(points.data[i], a));
        if (hm_dot(moment, moment) > greatest) {
            greatest = hm_dot(moment, moment);
            guess = i;
        }
    }
    for (uint32_t next = 0; !find_apex(a, b, points.data[guess], &simplex->apex); guess = next++)
        if (next == points.count)
            return false;
    simplex->corner[2] = guess;
    return true;
}

static bool find_fourth(hm_points points, hm_first_simplex *simplex) {
    hm_vec3 a = points.data[simplex->corner[0]], b = points.data[simplex->corner[1]];
    hm_vec3 c = points.data[simplex->corner[2]], normal = hm_cross(hm_sub(b, a), hm_sub(c, a));
    uint32_t guess = 0;
    double greatest = 0;
    for (uint32_t i = 0; i < points.count; i++) {
        double height = fabs(hm_dot(normal, hm_sub(points.data[i], a)));
        if (height > greatest) {
            greatest = height;
            guess = i;
        }
    }
    for (uint32_t next = 0; hm_orientation(a, b, c, points.data[guess]) == 0; guess = next++)
        if (next == points.count)
            return false;
    simplex->corner[3] = guess;
    return true;
}

hm_status hm_first_simplex_find(hm_points points, hm_first_simplex *simplex) {
    *simplex = (hm_first_simplex){0};
    hm_aabb *bounds = &simplex->bounds;
    hm_status status = find_bounds(points, bounds);
    if (status != HM_OK || hm_equal(bounds->min, bounds->max))
        return status;

    int axis = hm_dominant_axis(hm_sub(bounds->max, bounds->min));
    simplex->corner[0] = first_with(points, axis, hm_coordinate(bounds->min, axis));
    simplex->corner[1] = first_with(points, axis, hm_coordinate(bounds->max, axis));
    simplex->dimension = !find_third(points, simplex) ? 1 : !find_fourth(points, simplex) ? 2 : 3;
    if (simplex->dimension == 2)
        *bounds = (hm_aabb){hm_min(bounds->min, simplex->apex), hm_max(bounds->max, simplex->apex)};
    return HM_OK;
}
