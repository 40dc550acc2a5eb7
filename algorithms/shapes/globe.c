#include "algorithms/shapes/globe.h"

#include <hullmark/bounds.h>
#include <hullmark/vector.h>

hm_vec3 hm_circle_corner(int i) {
    double angle = (2 * i + 1) * M_PI / HM_MERIDIANS, reach = 1 / cos(M_PI / HM_MERIDIANS);
    return (hm_vec3){reach * cos(angle), reach * sin(angle), 0};
}

/// One polygon around the circle, spun along another.
static hm_vec3 globe_vertex(int i) {
    hm_vec3 profile = hm_circle_corner(i / HM_MERIDIANS), around = hm_circle_corner(i);
    return (hm_vec3){around.x * profile.y, around.y * profile.y, profile.x};
}

hm_status hm_globe_mesh(hm_vec3 center, const hm_vec3 spans[3], hm_vec3 stretch,
                        hm_polytope *mesh) {
    hm_vec3 vertices[HM_MERIDIANS * HM_MERIDIANS / 2];
    size_t count = sizeof vertices / sizeof *vertices;
    for (size_t i = 0; i < count; i++) {
        hm_vec3 unit = globe_vertex((int)i);
        hm_vec3 offset = hm_add_scaled(hm_unrotate(spans, unit), stretch, copysign(1, unit.z));
        vertices[i] = hm_add(center, offset);
    }
    return hm_convex_hull((hm_points){vertices, count}, mesh);
}
