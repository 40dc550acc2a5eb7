/// Bounds on the least ellipsoid around points.
#ifndef HARNESS_ORACLE_ELLIPSOID_H
#define HARNESS_ORACLE_ELLIPSOID_H

#include "harness/oracle/span.h"

typedef struct {
    double low, high;
} hm_bracket;

/// Brackets the product of its radii, within the points' span of one to three dimensions. It
/// narrows the bracket until `asked` is not inside it, or its steps run out.
hm_bracket hm_oracle_least_ellipsoid(hm_points points, const hm_span *span, double asked);

#endif
