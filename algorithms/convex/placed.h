/// The support function of a shape under an affine transform.
#ifndef ALGORITHMS_CONVEX_PLACED_H
#define ALGORITHMS_CONVEX_PLACED_H

#include <hullmark/overlap.h>

/// The point farthest along a direction of the world, as an offset from the placed pivot. For a
/// hull, `vertex` is any vertex, the nearer the better, and becomes the one found.
hm_vec3 hm_placed_support(const hm_placed *placed, hm_vec3 direction, uint32_t *vertex,
                          hm_work *work);

#endif
