/// Fit modules that each spoil a round shape in one way.
#include "fit_module.h"

#include <hullmark/vector.h>

#include <stdlib.h>

/// A thousand times the error that is allowed, and far too little to see.
#define SLIGHTLY 1e-6

#define HEURISTIC .info.guarantee = HM_HEURISTIC
#define BOUNDED .info.guarantee = HM_BOUNDED, .info.parameters = eps

static const hm_parameter eps[] = {{"eps", "what it promises", 1e-3, 0, 10}, {0}};

static void must(hm_status status) {
    if (status != HM_OK)
        abort();
}

static hm_sphere *sphere(const hm_body *body, hm_shape *shape) {
    shape->type = HM_SHAPE_SPHERE;
    must(hm_sphere_min(body->points, &shape->sphere));
    return &shape->sphere;
}

static hm_capsule *capsule(const hm_body *body, hm_shape *shape) {
    shape->type = HM_SHAPE_CAPSULE;
    must(hm_capsule_fit(body->points, &shape->capsule));
    return &shape->capsule;
}

static hm_cylinder *cylinder(const hm_body *body, hm_shape *shape) {
    shape->type = HM_SHAPE_CYLINDER;
    must(hm_cylinder_fit(body->points, &shape->cylinder));
    return &shape->cylinder;
}

static hm_ellipsoid *ellipsoid(const hm_body *body, hm_shape *shape, double factor) {
    shape->type = HM_SHAPE_ELLIPSOID;
    must(hm_ellipsoid_fit(body->points, 1e-6, &shape->ellipsoid));
    for (int i = 0; i < 3; i++)
        shape->ellipsoid.radii[i] *= factor;
    return &shape->ellipsoid;
}

/// Moves the least sphere by a share of its radius, and widens it to hold the body again.
static hm_status moved_sphere(const hm_body *body, hm_shape *shape, double share) {
    hm_sphere *moved = sphere(body, shape);
    moved->center.x += share * moved->radius;
    for (size_t i = 0; i < body->points.count; i++)
        moved->radius = fmax(moved->radius, hm_length(hm_sub(body->points.data[i], moved->center)));
    return HM_OK;
}

FIT(small_sphere, HEURISTIC) {
    sphere(body, shape)->radius *= 1 - SLIGHTLY;
    return HM_OK;
}

FIT(large_sphere, HEURISTIC) {
    sphere(body, shape)->radius *= 1 + SLIGHTLY;
    return HM_OK;
}

FIT(unset_sphere, HEURISTIC) {
    shape->type = HM_SHAPE_SPHERE;
    return HM_OK;
}

FIT(off_center) {
    return moved_sphere(body, shape, SLIGHTLY);
}

FIT(rough_sphere, BOUNDED) {
    return moved_sphere(body, shape, 0.01);
}

FIT(short_capsule, HEURISTIC) {
    capsule(body, shape)->half_length *= 1 - SLIGHTLY;
    return HM_OK;
}

FIT(wide_capsule, HEURISTIC) {
    capsule(body, shape)->radius *= 1 + SLIGHTLY;
    return HM_OK;
}

FIT(negative_length, HEURISTIC) {
    capsule(body, shape)->half_length *= -1;
    return HM_OK;
}

FIT(long_axis, HEURISTIC) {
    capsule(body, shape);
    shape->capsule.axis = hm_scale(shape->capsule.axis, 1 + SLIGHTLY);
    return HM_OK;
}

FIT(short_cylinder, HEURISTIC) {
    cylinder(body, shape)->half_length *= 1 - SLIGHTLY;
    return HM_OK;
}

FIT(narrow_cylinder, HEURISTIC) {
    cylinder(body, shape)->radius *= 1 - SLIGHTLY;
    return HM_OK;
}

FIT(large_cylinder, HEURISTIC) {
    cylinder(body, shape)->radius *= 1 + SLIGHTLY;
    shape->cylinder.half_length *= 1 + SLIGHTLY;
    return HM_OK;
}

FIT(small_ellipsoid, HEURISTIC) {
    ellipsoid(body, shape, 1 - SLIGHTLY);
    return HM_OK;
}

FIT(large_ellipsoid, HEURISTIC) {
    ellipsoid(body, shape, 1 + SLIGHTLY);
    return HM_OK;
}

FIT(mirrored_ellipsoid, HEURISTIC) {
    ellipsoid(body, shape, 1);
    shape->ellipsoid.axes[2] = hm_scale(shape->ellipsoid.axes[2], -1);
    return HM_OK;
}

/// Grown 0.1 % about a contact, so that it still touches: 0.3 % in volume, or 0.2 % in area.
FIT(rough_ellipsoid, BOUNDED) {
    hm_ellipsoid *least = ellipsoid(body, shape, 1);
    hm_vec3 contact = {0, 0, 0};
    double greatest = 0;
    for (size_t i = 0; i < body->points.count; i++) {
        hm_vec3 offset = hm_sub(body->points.data[i], least->center);
        double squared = 0;
        for (int axis = 0; axis < 3 && least->radii[axis] > 0; axis++)
            squared += pow(hm_dot(offset, least->axes[axis]) / least->radii[axis], 2);
        contact = squared > greatest ? offset : contact;
        greatest = fmax(greatest, squared);
    }
    ellipsoid(body, shape, 1.001);
    least->center = hm_add_scaled(least->center, contact, -0.001);
    return HM_OK;
}

HM_PLUGIN(&small_sphere.info, &large_sphere.info, &unset_sphere.info, &off_center.info,
          &rough_sphere.info, &short_capsule.info, &wide_capsule.info, &negative_length.info,
          &long_axis.info, &short_cylinder.info, &narrow_cylinder.info, &large_cylinder.info,
          &small_ellipsoid.info, &large_ellipsoid.info, &mirrored_ellipsoid.info,
          &rough_ellipsoid.info)
