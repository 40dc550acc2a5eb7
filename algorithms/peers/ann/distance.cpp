/// The closest pair by ANN's kd-tree. It makes the same queries as `kdtree`: one for each point of
/// A, taken in spatial order, and when bounded a spread of 64 first.
#include "spatial_order.h"

#include <hullmark/modules/distance.h>
#include <hullmark/vector.h>

#include <ANN/ANN.h>

#include <memory>
#include <vector>

namespace {

enum { EPS, BUCKET, BOUNDED };

const hm_parameter parameters[] = {
    {"eps", "the distance is within 1 + eps times the least", 0, 0, 1000},
    {"bucket", "the most points in a leaf", 10, 1, 65536, nullptr, true},
    {"bounded", "1: a query stops at the best distance so far; 0: each finds its own nearest point",
     1, 0, 1, nullptr, true},
    {},
};

struct prepared {
    std::vector<hm_vec3> queries;
    hm_points b;
    std::vector<ANNpoint> rows;
    std::unique_ptr<ANNkd_tree> tree;
};

hm_status prepare(hm_call *call, const hm_body *a, const hm_body *b, void **state) try {
    auto clouds = std::make_unique<prepared>();
    clouds->queries.assign(a->points.data, a->points.data + a->points.count);
    order_spatially(clouds->queries);
    clouds->b = b->points;
    for (size_t i = 0; i < b->points.count; i++) // ANN never writes through these.
        clouds->rows.push_back(const_cast<double *>(&b->points.data[i].x));
    clouds->tree = std::make_unique<ANNkd_tree>(clouds->rows.data(), int(b->points.count), 3,
                                                int(call->parameters[BUCKET]));
    *state = clouds.release();
    return HM_OK;
} catch (const std::bad_alloc &) {
    return HM_NO_MEMORY;
}

hm_status query(hm_call *call, void *state, const hm_pose *pose, hm_gap *gap) {
    const prepared &clouds = *static_cast<prepared *>(state);
    const hm_pose into_tree = hm_pose_inverse(pose);
    const double eps = call->parameters[EPS];
    const bool bounded = call->parameters[BOUNDED] != 0;
    ANNdist best = ANN_DIST_INF;
    hm_pair pair = {};
    auto search = [&](size_t i) {
        hm_vec3 moved = hm_pose_apply(&into_tree, clouds.queries[i]);
        ANNcoord point[] = {moved.x, moved.y, moved.z};
        ANNidx index;
        ANNdist squared;
        if (bounded && best < ANN_DIST_INF)
            clouds.tree->annkFRSearch(point, best, 1, &index, &squared, eps);
        else
            clouds.tree->annkSearch(point, 1, &index, &squared, eps);
        if (squared < best) {
            best = squared;
            pair = {uint32_t(i), uint32_t(index)};
        }
    };
    const size_t seeds = 64, stride = clouds.queries.size() / seeds;
    for (size_t i = 0; bounded && stride >= 2 && i < seeds; i++)
        search(i * stride);
    for (size_t i = 0; i < clouds.queries.size(); i++)
        search(i);
    *gap = hm_gap_between(clouds.queries[pair.a], hm_pose_apply(pose, clouds.b.data[pair.b]));
    return HM_OK;
}

void release(void *state) {
    delete static_cast<prepared *>(state);
    annClose();
}

} // namespace

// Its search keeps its state in globals, so it is not thread safe.
extern "C" const hm_distance_module hm_distance_ann = {
    .info = {HM_DISTANCE_INFO, .name = "ann",
             .summary = "ANN's kd-tree on B, and one query for each point of A",
             .citation = "Arya, Mount, Netanyahu, Silverman and Wu 1998", .guarantee = HM_BOUNDED,
             .parameters = parameters, .library = "ANN " ANNversion, .counterpart = "kdtree"},
    .measures = HM_MEASURES_POINTS,
    .prepare = prepare,
    .query = query,
    .release = release,
};
