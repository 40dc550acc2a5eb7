/// The steps that the kd-tree's searches share. `squares` are the squared distances from a query to
/// the boxes of a node's children, and sets of children are bits.
#ifndef ALGORITHMS_POINTS_KDTREE_LANES_H
#define ALGORITHMS_POINTS_KDTREE_LANES_H

#include "algorithms/core/lanes.h"
#include "algorithms/points/kdtree.h"

/// A box is worth opening if its squared distance is below the one to beat times this.
HM_INLINE double shrink_for(double eps) {
    double factor = 1 + (eps < 1e9 ? eps : 1e9); // A shrink of 0 would open no box.
    return 1 / (factor * factor);
}

HM_INLINE hm_lanes squared_distance_to_box(hm_lanes3 p, hm_lanes3 low, hm_lanes3 high) {
    hm_lanes3 offset = {lanes_max(low.x, lanes_min(high.x, p.x)) - p.x,
                        lanes_max(low.y, lanes_min(high.y, p.y)) - p.y,
                        lanes_max(low.z, lanes_min(high.z, p.z)) - p.z};
    return lanes_dot(offset, offset);
}

HM_INLINE hm_lanes3 load_corners(const double corners[3][HM_KD_WIDTH], int child) {
    return (hm_lanes3){lanes_load(&corners[0][child]), lanes_load(&corners[1][child]),
                       lanes_load(&corners[2][child])};
}

HM_INLINE void measure_children(const hm_kd_node *node, hm_lanes3 query, double *squares) {
    for (int child = 0; child < HM_KD_WIDTH; child += HM_LANES)
        lanes_store(squares + child, squared_distance_to_box(query, load_corners(node->low, child),
                                                             load_corners(node->high, child)));
}

HM_INLINE unsigned children_within(const double *squares, double limit) {
    unsigned children = 0;
    for (int child = 0; child < HM_KD_WIDTH; child += HM_LANES)
        children |= lanes_below(lanes_load(squares + child), lanes_splat(limit)) << child;
    return children;
}

HM_INLINE int nearest_child(const double *squares, unsigned children) {
    int nearest = __builtin_ctz(children);
    while ((children &= children - 1)) {
        int other = __builtin_ctz(children);
        nearest = squares[other] < squares[nearest] ? other : nearest;
    }
    return nearest;
}

#endif
