/// Modules for `knn` that each spoil right rows in one way, and some that keep their promises.
#include <hullmark/modules/knn.h>
#include <hullmark/vector.h>

#include <stdlib.h>
#include <time.h>

enum { MOST_K = 16 };

static hm_points data;

static hm_status prepare(hm_call *call, hm_points points, void **state) {
    (void)call;
    data = points;
    *state = NULL;
    return HM_OK;
}

typedef struct {
    hm_vec3 query;
    size_t k;
    bool ends_batch;
    uint32_t indices[MOST_K + 1]; ///< With the runner-up.
    double distances[MOST_K + 1];
} row;

static hm_status answer(hm_points queries, hm_neighbors found, void (*spoil)(row *)) {
    if (found.k > MOST_K || found.k >= data.count)
        return HM_UNSUPPORTED;
    for (size_t i = 0; i < queries.count; i++) {
        row one = {queries.data[i], found.k, i + 1 == queries.count};
        hm_neighbors_brute(data, (hm_points){&one.query, 1},
                           (hm_neighbors){found.k + 1, one.indices, one.distances}, NULL);
        spoil(&one);
        for (size_t rank = 0; rank < one.k; rank++) {
            found.indices[i * found.k + rank] = one.indices[rank];
            found.distances[i * found.k + rank] = one.distances[rank];
        }
    }
    return HM_OK;
}

static void take(row *one, size_t rank, size_t from) {
    one->indices[rank] = one->indices[from];
    one->distances[rank] = one->distances[from];
}

static const hm_parameter eps[] = {{"eps", "the promised factor, less 1", 0.01, 0, 100}, {0}};

#define KNN(label, promise)                                                                        \
    static void spoil_##label(row *one);                                                           \
    static hm_status query_##label(hm_call *call, void *state, hm_points queries,                  \
                                   hm_neighbors found) {                                           \
        (void)call, (void)state;                                                                   \
        return answer(queries, found, spoil_##label);                                              \
    }                                                                                              \
    static const hm_knn_module label = {{HM_KNN_INFO, .name = #label, .guarantee = (promise),      \
                                         .parameters = (promise) == HM_BOUNDED ? eps : NULL},      \
                                        prepare,                                                   \
                                        query_##label,                                             \
                                        free};                                                     \
    static void spoil_##label(row *one)

KNN(runner_up, HM_EXACT) {
    take(one, one->k - 1, one->k);
}

KNN(wrong_once, HM_EXACT) {
    if (one->ends_batch)
        spoil_runner_up(one);
}

KNN(repeats, HM_HEURISTIC) {
    take(one, 1, 0);
}

KNN(unsorted, HM_HEURISTIC) {
    take(one, one->k, 0);
    take(one, 0, 1);
    take(one, 1, one->k);
}

KNN(squared, HM_HEURISTIC) {
    one->distances[0] *= one->distances[0];
}

KNN(nearly, HM_EXACT) {
    one->distances[0] *= 1 - 1e-12;
}

KNN(not_a_number, HM_EXACT) {
    one->distances[0] = NAN;
}

KNN(stray_index, HM_EXACT) {
    one->indices[0] = (uint32_t)data.count;
}

KNN(short_row, HM_EXACT) {
    one->k--;
}

KNN(within_eps, HM_BOUNDED) {
    spoil_runner_up(one);
}

KNN(rough, HM_HEURISTIC) {
    spoil_runner_up(one);
}

KNN(slow, HM_EXACT) {
    (void)one;
    nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
}

HM_PLUGIN(&runner_up.info, &wrong_once.info, &repeats.info, &unsorted.info, &squared.info,
          &nearly.info, &not_a_number.info, &stray_index.info, &short_row.info, &within_eps.info,
          &rough.info, &slow.info)
