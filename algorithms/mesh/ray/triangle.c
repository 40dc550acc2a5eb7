/// A line meets a triangle unless it passes two of the edges on opposite sides. Each side is the
/// exact sign of a determinant, so neighbours agree about their common edge.
#include "algorithms/mesh/ray/triangle.h"

#include "algorithms/core/predicates.h"

#include <float.h>

/// The shadow on the plane across an axis, lifted to a height.
static hm_vec3 shadow(hm_vec3 p, int axis, double height) {
    return (hm_vec3){hm_coordinate(p, (axis + 1) % 3), hm_coordinate(p, (axis + 2) % 3), height};
}

long double hm_ray_moment(const hm_ray *ray, hm_vec3 point, int axis) {
    return hm_flux(shadow(ray->origin, axis, 0), shadow(ray->origin, axis, 1),
                   shadow(point, axis, 0), shadow(ray->direction, axis, 0));
}

/// For an edge in one plane with the ray's line: the t at which the line meets its first end or
/// crosses its inside, or NaN.
static long double meet_edge(const hm_ray *ray, hm_vec3 p, hm_vec3 q) {
    for (int axis = 0; axis < 3; axis++) {
        long double of_p = hm_ray_moment(ray, p, axis);
        if (of_p == 0)
            continue;
        long double of_q = hm_ray_moment(ray, q, axis);
        if (of_p * of_q >= 0)
            return NAN;
        long double area = hm_height(shadow(ray->origin, axis, 0), shadow(p, axis, 0),
                                     shadow(q, axis, 0), shadow(ray->origin, axis, 1));
        return area / (of_p - of_q);
    }
    int axis = hm_dominant_axis(ray->direction);
    return ((long double)hm_coordinate(p, axis) - hm_coordinate(ray->origin, axis)) /
           hm_coordinate(ray->direction, axis);
}

/// A line in the triangle's plane enters and leaves it by its outline.
static double meet_edge_on(const hm_ray *ray, const hm_vec3 corners[3]) {
    long double enter = INFINITY, leave = -INFINITY;
    for (int i = 0; i < 3; i++) {
        long double t = meet_edge(ray, corners[i], corners[(i + 1) % 3]);
        enter = fminl(enter, t);
        leave = fmaxl(leave, t);
    }
    return leave < 0 ? INFINITY : enter > 0 ? (double)enter : 0;
}

enum { LEFT = 1, RIGHT = 2 };

/// The side on which the ray's line passes the edge, or 0 if they are in one plane.
static inline int side_of(const hm_ray *ray, hm_vec3 p, hm_vec3 q) {
    hm_vec3 edge = hm_sub(q, p), offset = hm_sub(ray->origin, p);
    double flux = hm_dot(hm_cross(edge, offset), ray->direction);
    // DBL_MIN stands for whatever underflow loses; an overflow makes the comparison false.
    double terms =
        (sum_of_sizes(edge) * sum_of_sizes(offset) + DBL_MIN) * sum_of_sizes(ray->direction);
    if (fabs(flux) * 0x1p49 > terms + DBL_MIN)
        return flux > 0 ? LEFT : RIGHT;
    long double exact = hm_flux(p, q, ray->origin, ray->direction);
    return exact > 0 ? LEFT : exact < 0 ? RIGHT : 0;
}

double hm_ray_meets_triangle(const hm_ray *ray, const hm_vec3 corners[3]) {
    hm_vec3 a = corners[0], b = corners[1], c = corners[2];
    int sides = side_of(ray, a, b) | side_of(ray, b, c) | side_of(ray, c, a);
    if (sides == (LEFT | RIGHT))
        return INFINITY;
    if (sides == 0)
        return meet_edge_on(ray, corners);
    long double t = -hm_height(a, b, c, ray->origin) / hm_flux(a, b, c, ray->direction);
    return t < 0 ? INFINITY : fabs((double)t);
}
