#ifndef ALGORITHMS_PEERS_SPATIAL_ORDER_H
#define ALGORITHMS_PEERS_SPATIAL_ORDER_H

#include <hullmark/vector.h>

#include <algorithm>
#include <span>

/// Puts near points next to each other, so that queries in that order find their paths in the
/// cache.
inline void order_spatially(std::span<hm_vec3> points) {
    if (points.size() <= 8)
        return;
    hm_vec3 low = points[0], high = low;
    for (hm_vec3 point : points) {
        low = hm_min(low, point);
        high = hm_max(high, point);
    }
    int axis = hm_dominant_axis(hm_sub(high, low));
    auto middle = points.begin() + std::ssize(points) / 2;
    std::ranges::nth_element(points, middle, {}, [=](hm_vec3 p) { return hm_coordinate(p, axis); });
    order_spatially({points.begin(), middle});
    order_spatially({middle, points.end()});
}

#endif
