/// The last step of every oriented box: its extents along axes that have been chosen.
#ifndef ALGORITHMS_BOUNDS_OBB_ALONG_H
#define ALGORITHMS_BOUNDS_OBB_ALONG_H

#include <hullmark/shapes.h>

/// Sums and extents cancel unless they are taken from near the body. Zero, which is cheapest, if
/// that is near.
hm_vec3 hm_origin_near(hm_points points);

/// The least box along three orthonormal axes, which it reorders and flips as hm_obb requires.
hm_obb hm_obb_along(hm_points points, hm_vec3 origin, const hm_vec3 axes[3]);

#endif
