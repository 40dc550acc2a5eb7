/// What every way of casting a ray does with the triangles that it finds.
#ifndef ALGORITHMS_MESH_RAY_TRIANGLE_H
#define ALGORITHMS_MESH_RAY_TRIANGLE_H

#include "algorithms/mesh/triangles.h"

#include <hullmark/ray.h>

#define HM_MISS ((hm_hit){INFINITY, 0})

static inline bool hm_ray_valid(const hm_ray *ray) {
    hm_vec3 from = hm_abs(ray->origin), along = hm_abs(ray->direction);
    bool in_range = from.x <= 1e100 && from.y <= 1e100 && from.z <= 1e100 && along.x <= 1e100 &&
                    along.y <= 1e100 && along.z <= 1e100;
    return in_range && (along.x >= 1e-100 || along.y >= 1e-100 || along.z >= 1e-100);
}

/// Makes the triangle the first hit if the ray meets it sooner.
static inline void hm_try_triangle(const hm_body *body, uint32_t triangle, const hm_ray *ray,
                                   hm_hit *first) {
    hm_vec3 corners[3];
    hm_get_triangle(body, triangle, corners);
    double t = hm_ray_meets_triangle(ray, corners);
    if (t < first->t)
        *first = (hm_hit){t, triangle};
}

static inline double sum_of_sizes(hm_vec3 v) {
    return fabs(v.x) + fabs(v.y) + fabs(v.z);
}

/// hm_ray_meets_triangle() for a triangle that the ray is known to pierce. It is quicker, as it may
/// be off by the length `allowance`.
static inline double hm_ray_pierces_triangle(const hm_ray *ray, const hm_vec3 corners[3],
                                             double allowance) {
    hm_vec3 u = hm_sub(corners[1], corners[0]), v = hm_sub(corners[2], corners[0]);
    hm_vec3 offset = hm_sub(corners[0], ray->origin), normal = hm_cross(u, v);
    double flux = hm_dot(normal, ray->direction), t = hm_dot(normal, offset) / flux;
    double speed = sum_of_sizes(ray->direction);
    double terms =
        sum_of_sizes(u) * sum_of_sizes(v) * speed * (sum_of_sizes(offset) + fabs(t) * speed);
    bool in_range = allowance > 1e-60 && allowance < 1e60 && fabs(flux) > 1e-200;
    return in_range && terms * 0x1p-50 < allowance * fabs(flux)
               ? t
               : hm_ray_meets_triangle(ray, corners);
}

/// One coordinate of (point - origin) x direction, as precise as hm_flux().
long double hm_ray_moment(const hm_ray *ray, hm_vec3 point, int axis);

#endif
