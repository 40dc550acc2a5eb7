/// What CGAL's adapters share.
#ifndef ALGORITHMS_PEERS_CGAL_ADAPTER_H
#define ALGORITHMS_PEERS_CGAL_ADAPTER_H

#include <hullmark/module.h>

#include <CGAL/Iterator_range.h>
#include <CGAL/version.h>

#include <cstdio>
#include <exception>
#include <new>

#define LIBRARY "CGAL " CGAL_VERSION_STR

/// The points as CGAL's, which are three doubles too, so that it pays for no copy.
template <typename Point> CGAL::Iterator_range<const Point *> view_as(hm_points points) {
    static_assert(sizeof(Point) == sizeof(hm_vec3));
    const auto *first = reinterpret_cast<const Point *>(points.data);
    return {first, first + points.count};
}

/// In a handler: the status for what was thrown.
inline hm_status explain_exception(hm_call *call) try { throw; } catch (const std::bad_alloc &) {
    return HM_NO_MEMORY;
} catch (const std::exception &error) {
    std::snprintf(call->message, sizeof call->message, "%s", error.what());
    return HM_GAVE_UP;
}

#endif
