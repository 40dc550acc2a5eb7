#ifndef HARNESS_ORACLE_WRAP_H
#define HARNESS_ORACLE_WRAP_H

#include <hullmark/shapes.h>

/// The exact convex hull, with only extreme points for vertices, sorted by hm_oracle_compare().
/// A polygon has one side; a segment or a point is one collapsed triangle. Returns the dimension.
int hm_oracle_wrap(hm_points points, hm_polytope *hull);

/// Orders points by x, then y, then z, for qsort() and bsearch().
int hm_oracle_compare(const void *a, const void *b);

#endif
