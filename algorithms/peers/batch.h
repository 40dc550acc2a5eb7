/// What the adapters for `knn` share: the libraries answer one query a call.
#ifndef ALGORITHMS_PEERS_BATCH_H
#define ALGORITHMS_PEERS_BATCH_H

#include <hullmark/modules/knn.h>
#include <hullmark/vector.h>

#include <cmath>
#include <numeric>
#include <vector>

/// Every adapter's parameters begin with these two.
enum { EPS, SORT, OWN };
// clang-format off
#define EPS_AND_SORT                                                                               \
    {"eps", "each distance is within 1 + eps times the true one", 0, 0, 1000},                     \
    {"sort", "1: the adapter puts a batch in spatial order first; 0: it asks as given", 0, 0, 1,   \
     nullptr, true}
// clang-format on

/// The queries' numbers along a Morton curve through 32 x 32 x 32 cells, by a counting sort.
inline std::vector<uint32_t> morton_order(hm_points queries) {
    hm_vec3 low = queries.data[0], high = low;
    for (size_t i = 0; i < queries.count; i++) {
        low = hm_min(low, queries.data[i]);
        high = hm_max(high, queries.data[i]);
    }
    hm_vec3 sides = hm_sub(high, low);
    double scale = 31.999 / std::fmax(hm_coordinate(sides, hm_dominant_axis(sides)), 1e-300);
    auto spread = [](double slice) {
        uint32_t bits = uint32_t(slice);
        return (bits & 1) | (bits & 2) << 2 | (bits & 4) << 4 | (bits & 8) << 6 | (bits & 16) << 8;
    };
    std::vector<uint32_t> cells(queries.count), order(queries.count), starts(1 << 15);
    for (size_t i = 0; i < queries.count; i++) {
        hm_vec3 at = hm_scale(hm_sub(queries.data[i], low), scale);
        starts[cells[i] = spread(at.x) << 2 | spread(at.y) << 1 | spread(at.z)]++;
    }
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (uint32_t i = 0; i < queries.count; i++)
        order[starts[cells[i]]++] = i;
    return order;
}

/// Fills each row by `search(query, indices, squared_distances)`, on threads if the adapter is
/// built with OpenMP.
template <typename Search>
void answer_batch(const hm_call *call, hm_points queries, hm_neighbors found, Search search) {
    bool sort = call->parameters[SORT] != 0 && queries.count > 1000;
    const std::vector<uint32_t> order = sort ? morton_order(queries) : std::vector<uint32_t>();
#ifdef _OPENMP
#pragma omp parallel for schedule(dynamic, 256) if (queries.count > 256)
#endif
    for (size_t i = 0; i < queries.count; i++) {
        size_t row = sort ? order[i] : i;
        double *distances = found.distances + row * found.k;
        search(queries.data[row], found.indices + row * found.k, distances);
        for (size_t rank = 0; rank < found.k; rank++)
            distances[rank] = std::sqrt(distances[rank]);
    }
}

#endif
