#include "algorithms/shapes/globe.h"
#include "algorithms/shapes/moving.h"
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

static hm_sphere around(const hm_shape *shape) {
    return (hm_sphere){shape->ellipsoid.center, shape->ellipsoid.radii[0]};
}

/// Turns two conjugate radii along their ellipse until they are its axes (one-sided Jacobi).
static void square_up(hm_vec3 *u, hm_vec3 *v) {
    double slant = hm_dot(*u, *v);
    if (slant == 0)
        return;
    double cotangent = (hm_dot(*v, *v) - hm_dot(*u, *u)) / (2 * slant);
    double tangent = copysign(1, cotangent) / (fabs(cotangent) + sqrt(1 + cotangent * cotangent));
    double cosine = 1 / sqrt(1 + tangent * tangent);
    hm_vec3 turned = hm_scale(hm_add_scaled(*u, *v, -tangent), cosine);
    *v = hm_scale(hm_add_scaled(*v, *u, tangent), cosine);
    *u = turned;
}

hm_ellipsoid hm_ellipsoid_move(const hm_ellipsoid *ellipsoid, const hm_affine *transform) {
    enum { SWEEPS = 6 }; // Each one squares the error.
    hm_vec3 spans[3];
    for (int i = 0; i < 3; i++)
        spans[i] = hm_scale(hm_rotate(transform->rows, ellipsoid->axes[i]), ellipsoid->radii[i]);
    for (int i = 0; i < 3 * SWEEPS; i++)
        square_up(&spans[i % 3], &spans[(i + 1) % 3]);
    hm_obb box = hm_obb_around(hm_affine_apply(transform, ellipsoid->center), spans);

    // Adding the margin to each radius would leave a flat ellipsoid's rim too sharp to hold it.
    double margin = hm_margin(transform, hm_rough_stretch(transform),
                              (hm_sphere){ellipsoid->center, ellipsoid->radii[0]});
    double longest = box.half_extents[0], growth = longest > 0 ? 1 + margin / longest : 1;
    hm_ellipsoid moved = {box.center, {box.axes[0], box.axes[1], box.axes[2]}};
    for (int i = 0; i < 3; i++)
        moved.radii[i] =
            sqrt(growth * box.half_extents[i] * box.half_extents[i] + margin * (longest + margin));
    return moved;
}

static hm_status move(const hm_shape *shape, const hm_affine *transform, hm_shape *moved) {
    moved->ellipsoid = hm_ellipsoid_move(&shape->ellipsoid, transform);
    return HM_OK;
}

const hm_shape_table hm_ellipsoid_table = {"ellipsoid", volume, support, mesh_around,
                                           around,      move,   NULL};
