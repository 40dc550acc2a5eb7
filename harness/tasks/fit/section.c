#include "common/memory.h"
#include "harness/tasks/fit/judge.h"

#include <hullmark/vector.h>

#include <stdlib.h>

/// The section is the hull of the vertices in the plane and the points where edges cross it.
double hm_section_area(const hm_polytope *mesh, const hm_span *plane, double tolerance) {
    hm_vec3 *outline = NULL;
    size_t count = 0;
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
        const uint32_t *corner = mesh->triangles[i / 3].corner;
        hm_vec3 from = hm_rotate(plane->axes, hm_sub(mesh->vertices[corner[i % 3]], plane->origin));
        hm_vec3 to =
            hm_rotate(plane->axes, hm_sub(mesh->vertices[corner[(i + 1) % 3]], plane->origin));
        if (from.z < -tolerance && to.z > tolerance)
            from = hm_add_scaled(from, hm_sub(to, from), from.z / (from.z - to.z));
        else if (fabs(from.z) > tolerance)
            continue;
        *HM_APPEND(outline, count) = (hm_vec3){from.x, from.y, 0};
    }
    if (count == 0)
        return 0;
    hm_oracle_hull section = hm_oracle_hull_of((hm_points){outline, count});
    double area = hm_oracle_area(&section.mesh);
    hm_oracle_hull_free(&section);
    free(outline);
    return area;
}
