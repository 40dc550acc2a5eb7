/// The distance module of a library that takes convex polytopes. Every such peer gets the same
/// hulls, ours, since they differ in whether they can build one at all.
#ifndef ALGORITHMS_PEERS_HULLS_H
#define ALGORITHMS_PEERS_HULLS_H

#include "exception.h"

#include <hullmark/bounds.h>
#include <hullmark/modules/distance.h>
#include <hullmark/vector.h>

#include <span>
#include <stdexcept>

class convex_hull {
    hm_polytope mesh = {};

  public:
    explicit convex_hull(hm_points points) {
        hm_status status = hm_convex_hull(points, &mesh);
        if (status == HM_NO_MEMORY)
            throw std::bad_alloc();
        if (status != HM_OK)
            throw std::runtime_error(hm_status_text(status));
    }
    convex_hull(const convex_hull &) = delete;
    convex_hull &operator=(const convex_hull &) = delete;
    ~convex_hull() {
        hm_polytope_free(&mesh);
    }

    std::span<const hm_vec3> vertices() const {
        return {mesh.vertices, mesh.vertex_count};
    }
    std::span<const hm_triangle> triangles() const {
        return {mesh.triangles, mesh.triangle_count};
    }
    double diagonal() const {
        hm_vec3 low = mesh.vertices[0], high = low;
        for (hm_vec3 vertex : vertices()) {
            low = hm_min(low, vertex);
            high = hm_max(high, vertex);
        }
        return hm_length(hm_sub(high, low));
    }
};

/// What a module's tolerance is a share of. The libraries take theirs as a length.
inline double size_of(const convex_hull &a, const convex_hull &b) {
    double size = fmax(a.diagonal(), b.diagonal());
    return size > 0 ? size : 1;
}

template <typename Vector> hm_vec3 plain(const Vector &v) {
    return {v.x(), v.y(), v.z()};
}

// A Pair is made from the parameters and two hulls, and has `hm_gap gap(const hm_pose &)`.

template <typename Pair>
hm_status prepare_pair(hm_call *call, const hm_body *a, const hm_body *b, void **state) try {
    *state = new Pair(call->parameters, convex_hull(a->points), convex_hull(b->points));
    return HM_OK;
} catch (...) {
    return explain_exception(call);
}

template <typename Pair>
hm_status query_pair(hm_call *call, void *state, const hm_pose *pose, hm_gap *gap) try {
    *gap = static_cast<Pair *>(state)->gap(*pose);
    return HM_OK;
} catch (...) {
    return explain_exception(call);
}

template <typename Pair> void release_pair(void *state) {
    delete static_cast<Pair *>(state);
}

#endif
