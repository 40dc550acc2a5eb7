#include "algorithms/core/frame.h"
#include "algorithms/shapes/globe.h"
#include "algorithms/shapes/shape.h"

#include <hullmark/bounds.h>

static double volume(const hm_shape *shape) {
    double radius = shape->cylinder.radius;
    return 2 * M_PI * radius * radius * shape->cylinder.half_length;
}

/// In the cylinder's own frame, because near the axis a projection would be mostly rounding.
static hm_vec3 support(const hm_shape *shape, hm_vec3 direction) {
    const hm_cylinder *cylinder = &shape->cylinder;
    hm_vec3 axes[3];
    hm_frame_about(cylinder->axis, axes);
    hm_vec3 local = hm_rotate(axes, direction);
    hm_vec3 on_rim = hm_scale(hm_normalize((hm_vec3){local.x, local.y, 0}), cylinder->radius);
    on_rim.z = copysign(cylinder->half_length, local.z);
    return hm_add(cylinder->center, hm_unrotate(axes, on_rim));
}

static hm_status mesh_around(const hm_shape *shape, hm_polytope *mesh) {
    const hm_cylinder *cylinder = &shape->cylinder;
    hm_vec3 axes[3], corners[2 * HM_MERIDIANS];
    hm_frame_about(cylinder->axis, axes);
    for (int i = 0; i < 2 * HM_MERIDIANS; i++) {
        hm_vec3 local = hm_scale(hm_circle_corner(i / 2), cylinder->radius);
        local.z = i % 2 ? cylinder->half_length : -cylinder->half_length;
        corners[i] = hm_add(cylinder->center, hm_unrotate(axes, local));
    }
    return hm_convex_hull((hm_points){corners, sizeof corners / sizeof *corners}, mesh);
}

const hm_shape_table hm_cylinder_table = {"cylinder", volume, support, mesh_around, NULL};
