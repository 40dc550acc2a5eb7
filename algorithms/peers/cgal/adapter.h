/// What CGAL's adapters share.
#ifndef ALGORITHMS_PEERS_CGAL_ADAPTER_H
#define ALGORITHMS_PEERS_CGAL_ADAPTER_H

#include "exception.h"

#include <CGAL/Iterator_range.h>
#include <CGAL/version.h>

#define LIBRARY "CGAL " CGAL_VERSION_STR

/// The points as CGAL's, which are three doubles too, so that it pays for no copy.
template <typename Point> CGAL::Iterator_range<const Point *> view_as(hm_points points) {
    static_assert(sizeof(Point) == sizeof(hm_vec3));
    const auto *first = reinterpret_cast<const Point *>(points.data);
    return {first, first + points.count};
}

#endif
