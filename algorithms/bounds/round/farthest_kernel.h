/// The scans that round fits are made of. Among equals, each gives the first point.
#ifndef ALGORITHMS_BOUNDS_ROUND_FARTHEST_KERNEL_H
#define ALGORITHMS_BOUNDS_ROUND_FARTHEST_KERNEL_H

#include "algorithms/core/dispatch.h"
#include "algorithms/core/points.h"

#include <hullmark/shapes.h>

typedef struct {
    size_t index;
    double squared; ///< Its distance, squared. Negative if every distance is NaN.
} hm_farthest;

HM_DECLARE_KERNEL(hm_farthest, hm_farthest_from, hm_points points, const hm_vec3 *center);

/// The index of the first point outside the sphere, or the count.
HM_DECLARE_KERNEL(size_t, hm_first_outside, hm_points points, const hm_sphere *sphere);

// A search would amplify any difference in rounding, so the rest round alike at every width.

/// Measures a point p by the length of rows (p - center).
typedef struct {
    hm_vec3 center, rows[3];
} hm_gauge;

HM_DECLARE_KERNEL(hm_farthest, hm_farthest_by_gauge, hm_points points, const hm_gauge *gauge);

typedef struct {
    hm_vec3 center, axis;
    double half_length; ///< INFINITY for a whole line.
} hm_segment;

/// The indices of the point farthest from a segment, and of the first and last along its axis.
typedef struct {
    size_t farthest, lowest, highest;
} hm_outermost;

HM_DECLARE_KERNEL(hm_outermost, hm_outermost_about, const hm_columns *points,
                  const hm_segment *segment);

#endif
