#include "algorithms/shapes/globe.h"
#include "algorithms/shapes/moving.h"
#include "algorithms/shapes/shape.h"

#include <hullmark/vector.h>

static double volume(const hm_shape *shape) {
    double radius = shape->sphere.radius;
    return 4 * M_PI / 3 * radius * radius * radius;
}

static hm_vec3 support(const hm_shape *shape, hm_vec3 direction) {
    return hm_add_scaled(shape->sphere.center, hm_normalize(direction), shape->sphere.radius);
}

static hm_status mesh_around(const hm_shape *shape, hm_polytope *mesh) {
    double r = shape->sphere.radius;
    const hm_vec3 spans[3] = {{0, 0, r}, {r, 0, 0}, {0, r, 0}}; // The poles are up and down.
    return hm_globe_mesh(shape->sphere.center, spans, (hm_vec3){0, 0, 0}, mesh);
}

static hm_sphere around(const hm_shape *shape) {
    return shape->sphere;
}

hm_sphere hm_sphere_move(const hm_sphere *sphere, const hm_affine *transform) {
    double stretch = hm_stretch_of(transform).most;
    return (hm_sphere){hm_affine_apply(transform, sphere->center),
                       stretch * sphere->radius + hm_margin(transform, stretch, *sphere)};
}

static hm_status move(const hm_shape *shape, const hm_affine *transform, hm_shape *moved) {
    moved->sphere = hm_sphere_move(&shape->sphere, transform);
    return HM_OK;
}

const hm_shape_table hm_sphere_table = {"sphere", volume, support, mesh_around, around, move, NULL};
