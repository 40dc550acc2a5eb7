/// The first step of a hull: how many dimensions the points span, decided exactly.
#ifndef ALGORITHMS_HULL_SIMPLEX_H
#define ALGORITHMS_HULL_SIMPLEX_H

#include <hullmark/shapes.h>

typedef struct {
    int dimension;
    /// dimension + 1 affinely independent points, far apart. A line's two are its ends.
    uint32_t corner[4];
    hm_vec3 apex;   ///< For a flat body, some point off its plane.
    hm_aabb bounds; ///< Of the points, and of the apex if there is one.
} hm_first_simplex;

/// Fails only if a point is not finite.
hm_status hm_first_simplex_find(hm_points points, hm_first_simplex *simplex);

#endif
