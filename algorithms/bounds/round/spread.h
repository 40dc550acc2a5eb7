/// The directions in which a body spreads, widest first.
#ifndef ALGORITHMS_BOUNDS_ROUND_SPREAD_H
#define ALGORITHMS_BOUNDS_ROUND_SPREAD_H

#include <hullmark/core.h>

typedef struct {
    /// 0 to 3. A width that rounding the coordinates can explain counts as none.
    int dimension;
    /// dimension + 1 of the points, each the farthest from the span of those before it.
    hm_vec3 corners[4];
    hm_vec3 axes[3];  ///< Orthonormal. Axis i points from that span to corner i + 1.
    double widths[3]; ///< How far that corner is; 0 past the dimension.
} hm_spread;

/// Fails only if the points are not valid and finite.
hm_status hm_spread_of(hm_points points, hm_spread *spread);

#endif
