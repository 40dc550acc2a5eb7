#include "algorithms/shapes/globe.h"
#include "algorithms/shapes/shape.h"

#include <hullmark/vector.h>

static double volume(const hm_shape *shape) {
    const double *radii = shape->ellipsoid.radii;
    return 4 * M_PI / 3 * radii[0] * radii[1] * radii[2];
}

/// The ellipsoid is the unit sphere stretched, so this is the sphere's support, stretched.
static hm_vec3 support(const hm_shape *shape, hm_vec3 direction) {
    const hm_ellipsoid *ellipsoid = &shape->ellipsoid;
    hm_vec3 radii = {ellipsoid->radii[0], ellipsoid->radii[1], ellipsoid->radii[2]};
    hm_vec3 on_sphere = hm_normalize(hm_multiply(radii, hm_rotate(ellipsoid->axes, direction)));
    return hm_add(ellipsoid->center, hm_unrotate(ellipsoid->axes, hm_multiply(radii, on_sphere)));
}

static hm_status mesh_around(const hm_shape *shape, hm_polytope *mesh) {
    const hm_ellipsoid *ellipsoid = &shape->ellipsoid;
    hm_vec3 spans[3];
    for (int i = 0; i < 3; i++) // The poles are at the tips.
        spans[2 - i] = hm_scale(ellipsoid->axes[i], ellipsoid->radii[i]);
    return hm_globe_mesh(ellipsoid->center, spans, (hm_vec3){0, 0, 0}, mesh);
}

const hm_shape_table hm_ellipsoid_table = {"ellipsoid", volume, support, mesh_around, NULL};
