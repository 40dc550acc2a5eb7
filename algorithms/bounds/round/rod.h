/// The search that capsules and cylinders share. Either is a rod: a radius around a segment.
#ifndef ALGORITHMS_BOUNDS_ROUND_ROD_H
#define ALGORITHMS_BOUNDS_ROUND_ROD_H

#include "algorithms/bounds/round/farthest_kernel.h"
#include "algorithms/bounds/round/spread.h"

#include <hullmark/vector.h>

/// What a rod costs, and how fast that rises with its measures.
typedef struct {
    double value, per_radius, per_half_length;
} hm_rod_cost;

typedef struct {
    hm_rod_cost (*cost)(double radius, double half_length);
    bool round_ends; ///< The radius is taken from the segment, not from its whole line.
} hm_rod_kind;

/// Searches for the segment of the cheapest rod around a hull's vertices. The segment of a flat
/// body lies in its plane. Without round ends, only its line has a meaning.
hm_status hm_rod_search(hm_points vertices, const hm_spread *spread, const hm_rod_kind *kind,
                        hm_segment *segment);

/// How far along the segment, from its centre, it comes nearest to the point.
static inline double hm_segment_foot(const hm_segment *segment, hm_vec3 point) {
    double along = hm_dot(hm_sub(point, segment->center), segment->axis);
    return fabs(along) < segment->half_length ? along : copysign(segment->half_length, along);
}

/// From the segment's nearest point to this one.
static inline hm_vec3 hm_segment_offset(const hm_segment *segment, hm_vec3 point) {
    return hm_add_scaled(hm_sub(point, segment->center), segment->axis,
                         -hm_segment_foot(segment, point));
}

/// The distance of the farthest point.
double hm_segment_reach(const hm_segment *segment, hm_points points);

#endif
