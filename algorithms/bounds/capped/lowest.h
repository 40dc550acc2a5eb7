/// A linear program in three unknowns.
#ifndef ALGORITHMS_BOUNDS_CAPPED_LOWEST_H
#define ALGORITHMS_BOUNDS_CAPPED_LOWEST_H

#include <hullmark/core.h>

/// The points p with normal . p = offset, for a unit normal.
typedef struct {
    hm_vec3 normal;
    double offset;
} hm_plane;

/// Finds the point that is lowest along `up` among those on or above all the planes. Lengths must
/// be of the order of 1. False if there is no such point near the origin.
bool hm_lowest_above(const hm_plane *planes, size_t count, hm_vec3 up, hm_vec3 *lowest);

#endif
