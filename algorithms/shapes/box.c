/// Axis-aligned and oriented boxes.
#include "algorithms/hull/polytope.h"
#include "algorithms/shapes/moving.h"
#include "algorithms/shapes/shape.h"

#include <hullmark/vector.h>

/// A box's corners are its supports along its own diagonals.
static hm_status box_mesh(const hm_shape *box, const hm_vec3 axes[3], hm_polytope *mesh) {
    hm_triangle triangles[] = {{{0, 2, 3}}, {{0, 3, 1}}, {{4, 5, 7}}, {{4, 7, 6}},
                               {{0, 1, 5}}, {{0, 5, 4}}, {{2, 6, 7}}, {{2, 7, 3}},
                               {{0, 4, 6}}, {{0, 6, 2}}, {{1, 3, 7}}, {{1, 7, 5}}};
    hm_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        hm_vec3 signs = {i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1};
        corners[i] = hm_shape_support(box, hm_unrotate(axes, signs));
    }
    return hm_polytope_copy(&(hm_polytope){corners, 8, triangles, 12}, mesh);
}

static double aabb_volume(const hm_shape *shape) {
    hm_vec3 size = hm_sub(shape->aabb.max, shape->aabb.min);
    return size.x * size.y * size.z;
}

static hm_vec3 aabb_support(const hm_shape *shape, hm_vec3 direction) {
    const hm_aabb *box = &shape->aabb;
    return (hm_vec3){direction.x < 0 ? box->min.x : box->max.x,
                     direction.y < 0 ? box->min.y : box->max.y,
                     direction.z < 0 ? box->min.z : box->max.z};
}

static hm_status aabb_mesh(const hm_shape *shape, hm_polytope *mesh) {
    hm_pose world = hm_pose_identity();
    return box_mesh(shape, world.rotation, mesh);
}

static hm_sphere aabb_around(const hm_shape *shape) {
    return hm_sphere_around(&shape->aabb);
}

static hm_status aabb_move(const hm_shape *shape, const hm_affine *transform, hm_shape *moved) {
    moved->aabb = hm_aabb_move(&shape->aabb, transform);
    return HM_OK;
}

static double obb_volume(const hm_shape *shape) {
    const double *half = shape->obb.half_extents;
    return 8 * half[0] * half[1] * half[2];
}

static hm_vec3 obb_support(const hm_shape *shape, hm_vec3 direction) {
    const hm_obb *box = &shape->obb;
    hm_vec3 local = hm_rotate(box->axes, direction);
    hm_vec3 corner = {copysign(box->half_extents[0], local.x),
                      copysign(box->half_extents[1], local.y),
                      copysign(box->half_extents[2], local.z)};
    return hm_add(box->center, hm_unrotate(box->axes, corner));
}

static hm_status obb_mesh(const hm_shape *shape, hm_polytope *mesh) {
    return box_mesh(shape, shape->obb.axes, mesh);
}

static hm_sphere obb_around(const hm_shape *shape) {
    const double *half = shape->obb.half_extents;
    return (hm_sphere){shape->obb.center, half[0] + half[1] + half[2]};
}

static hm_status obb_move(const hm_shape *shape, const hm_affine *transform, hm_shape *moved) {
    moved->obb = hm_obb_move(&shape->obb, transform);
    return HM_OK;
}

const hm_shape_table hm_aabb_table = {"aabb",      aabb_volume, aabb_support, aabb_mesh,
                                      aabb_around, aabb_move,   NULL};
const hm_shape_table hm_obb_table = {"obb",      obb_volume, obb_support, obb_mesh,
                                     obb_around, obb_move,   NULL};
