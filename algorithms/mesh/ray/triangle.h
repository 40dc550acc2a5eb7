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

/// One coordinate of (point - origin) x direction, as precise as hm_flux().
long double hm_ray_moment(const hm_ray *ray, hm_vec3 point, int axis);

#endif
