/// The closest pair by nanoflann's kd-tree on the larger cloud, with one query for each point of
/// the smaller. Every query is bounded by the best pair so far, so the likeliest go first: the last
/// frame's winner, then a spread of 64.
#include "spatial_order.h"

#include <hullmark/modules/distance.h>

#include <nanoflann.hpp>

#include <vector>

namespace {

enum { LEAF, WARM };

const hm_parameter parameters[] = {
    {"leaf", "the most points in a leaf", 10, 1, 65536, nullptr, true},
    {"warm", "1: the last frame's pair gives the first bound; 0: each frame starts afresh", 1, 0, 1,
     nullptr, true},
    {},
};

/// A copy in spatial order, which keeps both a leaf's points and a run of queries together.
struct cloud {
    std::vector<hm_vec3> points;

    explicit cloud(hm_points from) : points(from.data, from.data + from.count) {
        order_spatially(points);
    }
    size_t kdtree_get_point_count() const {
        return points.size();
    }
    double kdtree_get_pt(size_t i, size_t axis) const {
        return (&points[i].x)[axis];
    }
    template <typename Box> bool kdtree_get_bbox(Box &) const {
        return false;
    }
};

using kdtree =
    nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<double, cloud>, cloud, 3>;

/// A result set that lasts for all the queries of a frame.
struct closest_pair {
    double squared = INFINITY;
    size_t asking = 0, query = 0, point = 0;

    double worstDist() const {
        return squared;
    }
    static bool full() {
        return true;
    }
    bool addPoint(double distance_squared, uint32_t index) {
        if (distance_squared < squared)
            *this = {distance_squared, asking, asking, index};
        return true;
    }
};

struct prepared {
    bool tree_is_on_b;
    cloud queries, targets;
    kdtree tree;
    size_t last_query = 0;

    prepared(hm_points a, hm_points b, size_t leaf_size)
        : tree_is_on_b(b.count >= a.count), queries(tree_is_on_b ? a : b),
          targets(tree_is_on_b ? b : a), tree(3, targets, {leaf_size}) {
    }
};

hm_status prepare(hm_call *call, const hm_body *a, const hm_body *b, void **state) try {
    *state = new prepared(a->points, b->points, size_t(call->parameters[LEAF]));
    return HM_OK;
} catch (const std::bad_alloc &) {
    return HM_NO_MEMORY;
}

hm_status query(hm_call *call, void *state, const hm_pose *pose, hm_gap *gap) {
    prepared &clouds = *static_cast<prepared *>(state);
    const std::vector<hm_vec3> &queries = clouds.queries.points;
    const hm_pose into_tree = clouds.tree_is_on_b ? hm_pose_inverse(pose) : *pose;
    const auto &box = clouds.tree.root_bbox;
    const hm_vec3 low = {box[0].low, box[1].low, box[2].low};
    const hm_vec3 high = {box[0].high, box[1].high, box[2].high};
    closest_pair best;
    auto search = [&](size_t i) {
        hm_vec3 moved = hm_pose_apply(&into_tree, queries[i]);
        // nanoflann would descend to one leaf even if its whole tree is beyond the bound.
        if (hm_distance_squared(moved, hm_max(low, hm_min(high, moved))) >= best.squared)
            return;
        const double point[] = {moved.x, moved.y, moved.z};
        best.asking = i;
        clouds.tree.findNeighbors(best, point, {});
    };
    if (call->parameters[WARM] != 0)
        search(clouds.last_query);
    const size_t seeds = 64, stride = queries.size() / seeds;
    for (size_t i = 0; stride >= 2 && i < seeds; i++)
        search(i * stride);
    for (size_t i = 0; i < queries.size(); i++)
        search(i);

    clouds.last_query = best.query;
    hm_vec3 a = queries[best.query], b = clouds.targets.points[best.point];
    if (!clouds.tree_is_on_b)
        std::swap(a, b);
    *gap = hm_gap_between(a, hm_pose_apply(pose, b));
    return HM_OK;
}

void release(void *state) {
    delete static_cast<prepared *>(state);
}

} // namespace

extern "C" const hm_distance_module hm_distance_nanoflann = {
    .info = {HM_DISTANCE_INFO, .name = "nanoflann",
             .summary = "nanoflann's kd-tree on the larger cloud, and a bounded query for each "
                        "point of the other",
             .citation = "Blanco and Rai 2014", .guarantee = HM_EXACT, .thread_safe = true,
             .parameters = parameters, .library = "nanoflann " PEER_VERSION,
             .counterpart = "dual-tree"},
    .measures = HM_MEASURES_POINTS,
    .prepare = prepare,
    .query = query,
    .release = release,
};
