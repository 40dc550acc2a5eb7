/// Two triangles are nearest between two edges, or between a corner and a face, unless an edge of
/// one pierces the other. This tries every such pair.
#include "harness/oracle/triangles.h"

#include <hullmark/vector.h>

static double clamp(double t) {
    return t > 0 ? (t < 1 ? t : 1) : 0;
}

static double point_to_segment(hm_vec3 point, hm_vec3 from, hm_vec3 to) {
    hm_vec3 edge = hm_sub(to, from), offset = hm_sub(point, from);
    double t = hm_equal(from, to) ? 0 : clamp(hm_dot(offset, edge) / hm_dot(edge, edge));
    return hm_length(hm_add_scaled(offset, edge, -t));
}

/// Only where the lines pass each other: the ends are covered by corner against face.
static double edge_to_edge(hm_vec3 a_from, hm_vec3 a_to, hm_vec3 b_from, hm_vec3 b_to) {
    hm_vec3 a = hm_sub(a_to, a_from), b = hm_sub(b_to, b_from), normal = hm_cross(a, b);
    double squared = hm_dot(normal, normal);
    double t = squared > 0 ? hm_dot(hm_cross(hm_sub(b_from, a_from), b), normal) / squared : 0;
    return point_to_segment(hm_add_scaled(a_from, a, clamp(t)), b_from, b_to);
}

/// A triangle in its own frame: its longest edge runs from the origin along x, its apex has y > 0.
typedef struct {
    const hm_vec3 *corners;
    hm_vec3 origin, axes[3];
    double length, apex_x, apex_y;
} face;

static face face_of(const hm_vec3 corners[3]) {
    int first = hm_dominant_axis((hm_vec3){hm_distance_squared(corners[0], corners[1]),
                                           hm_distance_squared(corners[1], corners[2]),
                                           hm_distance_squared(corners[2], corners[0])});
    hm_vec3 origin = corners[first], base = hm_sub(corners[(first + 1) % 3], origin);
    hm_vec3 apex = hm_sub(corners[(first + 2) % 3], origin), x = hm_normalize(base);
    hm_vec3 z = hm_normalize(hm_cross(x, hm_add_scaled(apex, x, -hm_dot(apex, x))));
    hm_vec3 y = hm_cross(z, x);
    return (face){corners, origin, {x, y, z}, hm_length(base), hm_dot(apex, x), hm_dot(apex, y)};
}

static double point_to_face(hm_vec3 point, const face *f) {
    hm_vec3 p = hm_rotate(f->axes, hm_sub(point, f->origin));
    bool over_face = f->apex_y > 1e-15 * f->length && p.y > 0 && p.x > 0 && p.x < f->length &&
                     p.y * f->apex_x < p.x * f->apex_y &&
                     p.y * (f->length - f->apex_x) < (f->length - p.x) * f->apex_y;
    if (over_face)
        return fabs(p.z);
    double least = INFINITY;
    for (int i = 0; i < 3; i++)
        least = fmin(least, point_to_segment(point, f->corners[i], f->corners[(i + 1) % 3]));
    return least;
}

static double outline_to_face(const hm_vec3 corners[3], const face *f) {
    double least = INFINITY;
    for (int i = 0; i < 3; i++) {
        hm_vec3 from = corners[i], to = corners[(i + 1) % 3];
        least = fmin(least, point_to_face(from, f));
        double start = hm_dot(f->axes[2], hm_sub(from, f->origin));
        double end = hm_dot(f->axes[2], hm_sub(to, f->origin));
        if ((start < 0) != (end < 0)) {
            hm_vec3 crossing = hm_add_scaled(from, hm_sub(to, from), start / (start - end));
            least = fmin(least, point_to_face(crossing, f));
        }
    }
    return least;
}

static bool is_point(const hm_vec3 corners[3]) {
    return hm_equal(corners[0], corners[1]) && hm_equal(corners[0], corners[2]);
}

double hm_oracle_triangle_distance(const hm_vec3 a[3], const hm_vec3 b[3]) {
    face face_b = face_of(b);
    if (is_point(a))
        return point_to_face(a[0], &face_b);
    face face_a = face_of(a);
    double least = fmin(outline_to_face(a, &face_b), outline_to_face(b, &face_a));
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            least = fmin(least, edge_to_edge(a[i], a[(i + 1) % 3], b[j], b[(j + 1) % 3]));
    return least;
}
