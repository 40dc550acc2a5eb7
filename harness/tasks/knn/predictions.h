/// Classification and regression from a module's rows, scored against the queries' own labels and
/// values.
#ifndef HARNESS_TASKS_KNN_PREDICTIONS_H
#define HARNESS_TASKS_KNN_PREDICTIONS_H

#include "common/json.h"
#include "harness/tasks/knn/rows.h"

/// Adds to `scores` each metric that the bodies allow. Unless `shown` is NULL, adds the predictions
/// themselves to it, under `labels` and `values`.
void hm_predict(const hm_rows *rows, json_t *scores, json_t *shown);

#endif
