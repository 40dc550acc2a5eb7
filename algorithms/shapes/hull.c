/// A convex polytope as a shape.
#include "algorithms/hull/polytope.h"
#include "algorithms/shapes/moving.h"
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

hm_sphere hm_hull_around(const hm_shape *shape) {
    hm_aabb box = hm_polytope_bounds(&shape->polytope);
    return hm_sphere_around(&box);
}

static hm_status move(const hm_shape *shape, const hm_affine *transform, hm_shape *moved) {
    hm_polytope *hull = &moved->polytope;
    hm_status status = hm_polytope_copy(&shape->polytope, hull);
    if (status != HM_OK)
        return status;
    for (size_t i = 0; i < hull->vertex_count; i++)
        hull->vertices[i] = hm_affine_apply(transform, hull->vertices[i]);
    bool mirrors = hm_affine_determinant(transform) < 0;
    for (size_t i = 0; mirrors && i < hull->triangle_count; i++) {
        const uint32_t *corner = hull->triangles[i].corner;
        hull->triangles[i] = (hm_triangle){{corner[0], corner[2], corner[1]}};
    }
    return HM_OK;
}

void hm_hull_release(hm_shape *shape) {
    hm_polytope_free(&shape->polytope);
}

const hm_shape_table hm_hull_table = {"hull",         hm_hull_volume, hm_hull_support, hm_hull_mesh,
                                      hm_hull_around, move,           hm_hull_release};
