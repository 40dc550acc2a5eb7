/// Checking a mesh, and fetching its triangles.
#ifndef ALGORITHMS_MESH_TRIANGLES_H
#define ALGORITHMS_MESH_TRIANGLES_H

#include <hullmark/vector.h>

/// HM_UNSUPPORTED with no triangles; HM_INVALID if one names no point, or a point is not finite.
hm_status hm_mesh_check(const hm_body *body);

static inline void hm_get_triangle(const hm_body *body, uint32_t triangle, hm_vec3 corners[3]) {
    for (int i = 0; i < 3; i++)
        corners[i] = body->points.data[body->triangles[triangle].corner[i]];
}

static inline void hm_get_posed_triangle(const hm_body *body, uint32_t triangle,
                                         const hm_pose *pose, hm_vec3 corners[3]) {
    for (int i = 0; i < 3; i++)
        corners[i] = hm_pose_apply(pose, body->points.data[body->triangles[triangle].corner[i]]);
}

#endif
