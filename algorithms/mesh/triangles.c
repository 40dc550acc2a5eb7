#include "algorithms/mesh/triangles.h"

#include "algorithms/core/points.h"

hm_status hm_mesh_check(const hm_body *body) {
    if (!hm_points_finite(body->points) || body->triangle_count > INT32_MAX)
        return HM_INVALID;
    if (body->triangle_count == 0)
        return HM_UNSUPPORTED;
    bool valid = body->triangles != NULL;
    for (size_t i = 0; valid && i < body->triangle_count; i++)
        for (int j = 0; j < 3; j++)
            valid &= body->triangles[i].corner[j] < body->points.count;
    return valid ? HM_OK : HM_INVALID;
}
