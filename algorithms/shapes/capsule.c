#include "algorithms/core/frame.h"
#include "algorithms/shapes/globe.h"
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

const hm_shape_table hm_capsule_table = {"capsule", volume, support, mesh_around, NULL};
