/// Moving a proxy without fitting it again. The result holds the image of the shape under any
/// finite transform, and is grown by what rounding could cost: about 1e-13 of its size, plus a few
/// ulps of the coordinates.
#ifndef HULLMARK_MOVE_H
#define HULLMARK_MOVE_H

#include <hullmark/shapes.h>

/// The radius grows by the largest scale; under shear, by at most 17 % more than it must.
HM_API hm_sphere hm_sphere_move(const hm_sphere *sphere, const hm_affine *transform);

/// The segment moves exactly, and the radius as a sphere's does.
HM_API hm_capsule hm_capsule_move(const hm_capsule *capsule, const hm_affine *transform);

/// The least cylinder about the moved axis.
HM_API hm_cylinder hm_cylinder_move(const hm_cylinder *cylinder, const hm_affine *transform);

/// The image itself, which is always an ellipsoid. A flat one thickens to about 1e-6 of its size.
HM_API hm_ellipsoid hm_ellipsoid_move(const hm_ellipsoid *ellipsoid, const hm_affine *transform);

/// The least axis-aligned box around the image: an actor's world AABB.
HM_API hm_aabb hm_aabb_move(const hm_aabb *box, const hm_affine *transform);

/// The image itself while its edges stay square; otherwise a box along its longest edge.
HM_API hm_obb hm_obb_move(const hm_obb *box, const hm_affine *transform);

/// The least DOP with the same k around the image of a DOP's polytope. HM_INVALID for a shape that
/// is no DOP, or lacks its polytope.
HM_API hm_status hm_dop_move(const hm_shape *dop, const hm_affine *transform, hm_dop *moved);

/// Any shape, as a new one of the same type for the caller to free. A hull's vertices are moved as
/// hm_affine_apply() moves them, and not grown.
HM_API hm_status hm_shape_move(const hm_shape *shape, const hm_affine *transform, hm_shape *moved);

/// A game actor's box: the exact image of its local AABB, a parallelepiped if that is sheared.
typedef struct {
    hm_vec3 center;
    hm_vec3 extents[3]; ///< From the centre to the middles of the local +x, +y and +z faces.
    double margin;      ///< How far outside it rounding may have left the actor.
} hm_actor_box;

HM_API hm_actor_box hm_actor_box_of(const hm_aabb *local, const hm_affine *transform);

/// Corner i adds extents[j] to the centre if its bit j is set, and otherwise subtracts it.
HM_API void hm_actor_box_corners(const hm_actor_box *box, hm_vec3 corners[8]);

/// The world AABB, margin included.
HM_API hm_aabb hm_actor_box_bounds(const hm_actor_box *box);

#endif
