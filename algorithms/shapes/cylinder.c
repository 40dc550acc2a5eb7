#include "algorithms/core/frame.h"
#include "algorithms/shapes/globe.h"
#include "algorithms/shapes/moving.h"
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

static hm_sphere sphere_around(const hm_cylinder *cylinder) {
    return (hm_sphere){cylinder->center, cylinder->half_length + cylinder->radius};
}

static hm_sphere around(const hm_shape *shape) {
    return sphere_around(&shape->cylinder);
}

/// Its ends become ellipses, which may lean. The new radius is their longest, seen along the axis.
hm_cylinder hm_cylinder_move(const hm_cylinder *cylinder, const hm_affine *transform) {
    hm_vec3 before[3], after[3];
    hm_frame_about(cylinder->axis, before);
    hm_vec3 along = hm_rotate(transform->rows, cylinder->axis);
    hm_frame_about(hm_length(along) > 0 ? hm_normalize(along) : cylinder->axis, after);
    hm_vec3 u = hm_rotate(after, hm_rotate(transform->rows, before[0]));
    hm_vec3 v = hm_rotate(after, hm_rotate(transform->rows, before[1]));
    double widest = (hypot(u.x + v.y, u.y - v.x) + hypot(u.x - v.y, u.y + v.x)) / 2;
    double lean = hypot(u.z, v.z);
    double margin = hm_margin(transform, hm_rough_stretch(transform), sphere_around(cylinder));
    return (hm_cylinder){
        .center = hm_affine_apply(transform, cylinder->center),
        .axis = after[2],
        .half_length = hm_length(along) * cylinder->half_length + lean * cylinder->radius + margin,
        .radius = widest * cylinder->radius + margin,
    };
}

static hm_status move(const hm_shape *shape, const hm_affine *transform, hm_shape *moved) {
    moved->cylinder = hm_cylinder_move(&shape->cylinder, transform);
    return HM_OK;
}

const hm_shape_table hm_cylinder_table = {"cylinder", volume, support, mesh_around,
                                          around,     move,   NULL};
