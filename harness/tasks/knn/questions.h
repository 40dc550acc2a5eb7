/// The questions are an hm_knn_questions. If points were held out, the rest of them follow it, and
/// then the queries; otherwise those are the two bodies. The answers are the rows of indices, then
/// the rows of distances.
#ifndef HARNESS_TASKS_KNN_QUESTIONS_H
#define HARNESS_TASKS_KNN_QUESTIONS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    size_t k; ///< At most the number of points.
    size_t batch;
    size_t point_count, query_count;
    bool held_out;
} hm_knn_questions;

/// Which query answer number `i` is for, when `answered` of the `count` were taken.
static inline size_t hm_query_of(size_t i, size_t answered, size_t count) {
    return i * count / answered;
}

#endif
