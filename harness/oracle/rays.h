/// The first hit of a ray: every triangle, less those that plain bounding boxes rule out. Hit or
/// miss is exact, and t is right to a few ulps, or INFINITY for a miss.
#ifndef HARNESS_ORACLE_RAYS_H
#define HARNESS_ORACLE_RAYS_H

#include <hullmark/ray.h>

typedef struct hm_oracle_target hm_oracle_target;

/// Of a body with triangles. Borrows nothing.
hm_oracle_target *hm_oracle_target_create(const hm_body *body);

void hm_oracle_target_free(hm_oracle_target *target);

double hm_oracle_first_hit(const hm_oracle_target *target, const hm_ray *ray);

double hm_oracle_triangle_hit(const hm_vec3 corners[3], const hm_ray *ray);

/// The same, always in rationals.
double hm_oracle_triangle_hit_slowly(const hm_vec3 corners[3], const hm_ray *ray);

#endif
