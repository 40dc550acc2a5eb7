/// The nearest neighbours by CGAL's kd-tree, with sliding midpoint splits and the orthogonal
/// search.
#include "adapter.h"
#include "batch.h"

#include <CGAL/Orthogonal_k_neighbor_search.h>
#include <CGAL/Search_traits.h>

#include <boost/iterator/counting_iterator.hpp>
#include <boost/iterator/transform_iterator.hpp>

#include <memory>

namespace {

enum { BUCKET = OWN };

const hm_parameter parameters[] = {
    EPS_AND_SORT,
    {"bucket", "the most points in a leaf", 64, 1, 65536, nullptr, true},
    {},
};

/// The tree keeps these in the order of its leaves, where indices would send it back to the input.
struct numbered_point {
    double coordinates[3];
    uint32_t index;
};

struct coordinates_of {
    using result_type = const double *;
    const double *operator()(const numbered_point &point) const {
        return point.coordinates;
    }
    const double *operator()(const numbered_point &point, int) const {
        return point.coordinates + 3;
    }
};

using Traits = CGAL::Search_traits<double, numbered_point, const double *, coordinates_of,
                                   CGAL::Dimension_tag<3>>;
using Search = CGAL::Orthogonal_k_neighbor_search<Traits>;

hm_status prepare(hm_call *call, hm_points points, void **state) try {
    auto numbered = [&](uint32_t i) {
        return numbered_point{{points.data[i].x, points.data[i].y, points.data[i].z}, i};
    };
    auto first = boost::make_transform_iterator(boost::counting_iterator<uint32_t>(0), numbered);
    auto tree =
        std::make_unique<Search::Tree>(Search::Tree::Splitter(unsigned(call->parameters[BUCKET])));
    tree->reserve(points.count);
    tree->insert(first, first + points.count);
    tree->build(); // Or else the first query would.
    *state = tree.release();
    return HM_OK;
} catch (...) {
    return explain_exception(call);
}

hm_status query(hm_call *call, void *state, hm_points queries, hm_neighbors found) try {
    const Search::Tree &tree = *static_cast<Search::Tree *>(state);
    answer_batch(call, queries, found, [&](hm_vec3 at, uint32_t *indices, double *squares) {
        Search row(tree, {{at.x, at.y, at.z}, 0}, unsigned(found.k), call->parameters[EPS]);
        for (const auto &[point, square] : row) {
            *indices++ = point.index;
            *squares++ = square;
        }
    });
    return HM_OK;
} catch (...) {
    return explain_exception(call);
}

void release(void *state) {
    delete static_cast<Search::Tree *>(state);
}

} // namespace

extern "C" const hm_knn_module hm_knn_cgal = {
    .info = {HM_KNN_INFO, .name = "cgal", .summary = "CGAL's kd-tree",
             .citation = "Tangelder and Fabri, CGAL's dD Spatial Searching",
             .guarantee = HM_BOUNDED, .thread_safe = true, .parameters = parameters,
             .library = LIBRARY, .counterpart = "kdtree"},
    .prepare = prepare,
    .query = query,
    .release = release,
};
