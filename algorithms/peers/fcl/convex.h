/// Our hulls as FCL's convex polytopes.
#ifndef ALGORITHMS_PEERS_FCL_CONVEX_H
#define ALGORITHMS_PEERS_FCL_CONVEX_H

#include "hulls.h"

#include <fcl/geometry/shape/convex.h>

/// GJK stops once a step gains less than this. The default of 1e-6 is no faster, and errs by 1e-3.
constexpr double LEAST_GAIN = 1e-12;

inline fcl::Convexd convex_of(const convex_hull &hull) {
    auto points = std::make_shared<std::vector<fcl::Vector3d>>();
    auto faces = std::make_shared<std::vector<int>>();
    for (hm_vec3 vertex : hull.vertices())
        points->emplace_back(vertex.x, vertex.y, vertex.z);
    for (const auto &[corner] : hull.triangles())
        faces->insert(faces->end(), {3, int(corner[0]), int(corner[1]), int(corner[2])});
    return {points, int(hull.triangles().size()), faces};
}

#endif
