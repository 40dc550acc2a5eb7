/// Seeded rays for a body.
#ifndef HARNESS_TASKS_RAY_RAYS_H
#define HARNESS_TASKS_RAY_RAYS_H

#include "harness/tasks/task.h"

#include <hullmark/ray.h>

/// Each `purpose` gives other rays. They keep to an origin or a direction that the brief sets.
void hm_make_rays(const hm_brief *brief, const char *purpose, hm_ray *rays, size_t count);

/// Two unit vectors, square to each other and to the direction.
void hm_across_ray(hm_vec3 direction, hm_vec3 across[2]);

#endif
