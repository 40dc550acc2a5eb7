#ifndef ALGORITHMS_HULL_CULL_H
#define ALGORITHMS_HULL_CULL_H

#include <hullmark/shapes.h>

/// Copies out the points that may lie outside `inner` or on it, dropping most of the rest.
/// `survivors` is from malloc(), or NULL if too few points would go for a copy to pay.
hm_status hm_cull_inside(hm_points points, const hm_polytope *inner, hm_vec3 **survivors,
                         size_t *count);

#endif
