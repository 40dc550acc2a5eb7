#ifndef ALGORITHMS_BOUNDS_OBB_RECTANGLE_H
#define ALGORITHMS_BOUNDS_OBB_RECTANGLE_H

#include <hullmark/core.h>

/// The axes of the least rectangle around the points' x and y, and z. Reorders the points.
hm_status hm_least_rectangle(hm_vec3 *points, size_t count, hm_vec3 axes[3]);

#endif
