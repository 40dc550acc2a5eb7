/// How large a body is and how many dimensions it fills, which set every tolerance.
#ifndef HARNESS_ORACLE_SPAN_H
#define HARNESS_ORACLE_SPAN_H

#include <hullmark/shapes.h>

typedef struct {
    hm_aabb box;
    double size;    ///< The box's diagonal.
    double largest; ///< The greatest distance from zero that a corner of the box has.
} hm_extent;

hm_extent hm_extent_of(hm_points points);

/// A share of the size, plus a few ulps of the largest coordinate.
static inline double hm_allowed_error(double tolerance, double size, double largest) {
    return tolerance * size + 0x1p-49 * largest;
}

typedef struct {
    /// 0 to 3. A thickness that rounding the coordinates can explain counts as none, so a tilted
    /// plane is flat.
    int dimension;
    hm_vec3 origin, axes[3]; ///< The first `dimension` axes span the body.
} hm_span;

hm_span hm_span_of(hm_points points);

#endif
