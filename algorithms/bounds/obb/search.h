#ifndef ALGORITHMS_BOUNDS_OBB_SEARCH_H
#define ALGORITHMS_BOUNDS_OBB_SEARCH_H

#include <hullmark/shapes.h>

/// The axes of the least box around a solid hull. A long or thin hull should lie along the axes.
hm_status hm_search_orientations(const hm_polytope *hull, hm_vec3 axes[3], hm_work *work);

#endif
