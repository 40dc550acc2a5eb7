#include "algorithms/core/frame.h"
#include "algorithms/shapes/globe.h"
#include "algorithms/shapes/moving.h"
#include "algorithms/shapes/shape.h"

static double volume(const hm_shape *shape) {
    double radius = shape->capsule.radius;
    return M_PI * radius * radius * (2 * shape->capsule.half_length + 4 * radius / 3);
}

static hm_vec3 support(const hm_shape *shape, hm_vec3 direction) {
    const hm_capsule *capsule = &shape->capsule;
    double along = copysign(capsule->half_length, hm_dot(capsule->axis, direction));
    hm_vec3 on_cap = hm_scale(hm_normalize(direction), capsule->radius);
    return hm_add(capsule->center, hm_add_scaled(on_cap, capsule->axis, along));
}

static hm_status mesh_around(const hm_shape *shape, hm_polytope *mesh) {
    const hm_capsule *capsule = &shape->capsule;
    hm_vec3 spans[3];
    hm_frame_about(capsule->axis, spans);
    for (int i = 0; i < 3; i++)
        spans[i] = hm_scale(spans[i], capsule->radius);
    return hm_globe_mesh(capsule->center, spans, hm_scale(capsule->axis, capsule->half_length),
                         mesh);
}

static hm_sphere sphere_around(const hm_capsule *capsule) {
    return (hm_sphere){capsule->center, capsule->half_length + capsule->radius};
}

static hm_sphere around(const hm_shape *shape) {
    return sphere_around(&shape->capsule);
}

hm_capsule hm_capsule_move(const hm_capsule *capsule, const hm_affine *transform) {
    hm_vec3 along = hm_rotate(transform->rows, capsule->axis);
    double length = hm_length(along), stretch = hm_stretch_of(transform).most;
    return (hm_capsule){
        .center = hm_affine_apply(transform, capsule->center),
        .axis = length > 0 ? hm_scale(along, 1 / length) : capsule->axis,
        .half_length = length * capsule->half_length,
        .radius = stretch * capsule->radius + hm_margin(transform, stretch, sphere_around(capsule)),
    };
}

static hm_status move(const hm_shape *shape, const hm_affine *transform, hm_shape *moved) {
    moved->capsule = hm_capsule_move(&shape->capsule, transform);
    return HM_OK;
}

const hm_shape_table hm_capsule_table = {"capsule", volume, support, mesh_around,
                                         around,    move,   NULL};
