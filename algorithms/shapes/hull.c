/// A convex polytope as a shape.
#include "algorithms/hull/polytope.h"
#include "algorithms/shapes/shape.h"

double hm_hull_volume(const hm_shape *shape) {
    return hm_polytope_volume(&shape->polytope);
}

hm_vec3 hm_hull_support(const hm_shape *shape, hm_vec3 direction) {
    hm_points vertices = hm_polytope_points(&shape->polytope);
    return vertices.data[hm_farthest_along(vertices, direction)];
}

hm_status hm_hull_mesh(const hm_shape *shape, hm_polytope *mesh) {
    return hm_polytope_copy(&shape->polytope, mesh);
}

void hm_hull_release(hm_shape *shape) {
    hm_polytope_free(&shape->polytope);
}

const hm_shape_table hm_hull_table = {"hull", hm_hull_volume, hm_hull_support, hm_hull_mesh,
                                      hm_hull_release};
