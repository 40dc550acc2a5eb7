/// Seeded shapes and transforms, the degenerate ones among them.
#ifndef TESTS_ALGORITHMS_RANDOM_SHAPES_H
#define TESTS_ALGORITHMS_RANDOM_SHAPES_H

#include "tests/algorithms/bodies.h"

#include <hullmark/shapes.h>

enum { SHAPE_TYPES = HM_SHAPE_ELLIPSOID + 1 };

/// About 1 across before it is placed, and not thin. Free it with hm_shape_free().
hm_shape solid_shape(gsl_rng *random, hm_shape_type type, placement place);

/// The same, but half of them are thin, flat, a segment or a point.
hm_shape random_shape(gsl_rng *random, hm_shape_type type, placement place);

/// Their number shares no factor with SHAPE_TYPES or PLACEMENTS, so one seed can pick all three.
typedef enum {
    UNMOVED,
    RIGID,
    EVEN, ///< One scale, mirrored or not.
    UNEVEN,
    SHEARED,
    FLATTENED, ///< One to three scales are zero.
    HOMING,    ///< Brings the placement to the origin, where its rounding is many ulps.
    TRANSFORM_KINDS
} transform_kind;

/// All but HOMING leave the placement's offset about where it is.
hm_affine random_transform(gsl_rng *random, transform_kind kind, placement place);

#endif
