/// The proxy shapes, straight from their definitions. A DOP is its slabs, and a hull is the hull of
/// its polytope's vertices.
#ifndef HARNESS_ORACLE_SHAPES_H
#define HARNESS_ORACLE_SHAPES_H

#include <hullmark/shapes.h>

/// Whether its numbers are finite, its lengths not negative, and its axes orthonormal.
bool hm_oracle_shape_valid(const hm_shape *shape);

/// A point of the shape, or near it, from which offsets keep their digits.
hm_vec3 hm_oracle_shape_anchor(const hm_shape *shape);

/// The offset from its anchor of the point that lies farthest along a direction. Not for a DOP.
hm_vec3 hm_oracle_shape_support(const hm_shape *shape, hm_vec3 direction);

/// Whether the point is in the shape, or about `tolerance` from it at most. Not for a hull.
bool hm_oracle_shape_holds(const hm_shape *shape, hm_vec3 point, double tolerance);

#endif
