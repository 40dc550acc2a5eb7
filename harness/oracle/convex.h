/// Whether two convex shapes meet. Each verdict but the middle one rests on a certificate: a point
/// that both share, or a slab that parts them.
#ifndef HARNESS_ORACLE_CONVEX_H
#define HARNESS_ORACLE_CONVEX_H

#include <hullmark/shapes.h>

typedef enum {
    HM_SHAPES_MEET,  ///< Within 2^-50 of their size, which is all that doubles can tell.
    HM_SHAPES_GRAZE, ///< Neither of the others.
    HM_SHAPES_APART, ///< By more than the allowance.
} hm_meeting;

/// The image of a valid shape under a transform. A DOP has no such image.
typedef struct {
    const hm_shape *shape;
    const hm_affine *transform;
} hm_oracle_image;

hm_meeting hm_oracle_images_meet(hm_oracle_image a, hm_oracle_image b, double allowance);

/// For shapes as they stand. AABBs are decided exactly. A DOP can face only another of its k, and
/// meets it unless a slab parts them.
hm_meeting hm_oracle_shapes_meet(const hm_shape *a, const hm_shape *b, double allowance);

#endif
