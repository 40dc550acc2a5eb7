/// The nearest neighbours by nanoflann's kd-tree, with the dimension fixed at compile time and the
/// metric that it recommends for point clouds.
#include "batch.h"

#include <nanoflann.hpp>

namespace {

enum { BUCKET = OWN };

const hm_parameter parameters[] = {
    EPS_AND_SORT,
    {"bucket", "the most points in a leaf", 16, 1, 65536, nullptr, true},
    {},
};

struct view {
    hm_points points;

    size_t kdtree_get_point_count() const {
        return points.count;
    }
    double kdtree_get_pt(size_t i, size_t axis) const {
        return (&points.data[i].x)[axis];
    }
    template <typename Box> bool kdtree_get_bbox(Box &) const {
        return false;
    }
};

struct prepared {
    view cloud;
    nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<double, view>, view, 3> tree;

    prepared(hm_points points, size_t leaf_size) : cloud{points}, tree(3, cloud, {leaf_size}) {
    }
};

hm_status prepare(hm_call *call, hm_points points, void **state) try {
    *state = new prepared(points, size_t(call->parameters[BUCKET]));
    return HM_OK;
} catch (const std::bad_alloc &) {
    return HM_NO_MEMORY;
}

hm_status query(hm_call *call, void *state, hm_points queries, hm_neighbors found) try {
    const auto &tree = static_cast<prepared *>(state)->tree;
    // Its eps bounds the squared distance.
    double factor = 1 + call->parameters[EPS];
    const nanoflann::SearchParams settings(0, float(factor * factor - 1));
    answer_batch(call, queries, found, [&](hm_vec3 at, uint32_t *indices, double *squares) {
        const double point[] = {at.x, at.y, at.z};
        nanoflann::KNNResultSet<double, uint32_t> row(found.k);
        row.init(indices, squares);
        tree.findNeighbors(row, point, settings);
    });
    return HM_OK;
} catch (const std::bad_alloc &) {
    return HM_NO_MEMORY;
}

void release(void *state) {
    delete static_cast<prepared *>(state);
}

} // namespace

extern "C" const hm_knn_module hm_knn_nanoflann = {
    .info = {HM_KNN_INFO, .name = "nanoflann", .summary = "nanoflann's kd-tree",
             .citation = "Blanco and Rai 2014", .guarantee = HM_BOUNDED, .thread_safe = true,
             .parameters = parameters, .library = "nanoflann " PEER_VERSION,
             .counterpart = "kdtree"},
    .prepare = prepare,
    .query = query,
    .release = release,
};
