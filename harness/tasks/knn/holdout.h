/// Splitting one body into data and queries.
#ifndef HARNESS_TASKS_KNN_HOLDOUT_H
#define HARNESS_TASKS_KNN_HOLDOUT_H

#include <hullmark/core.h>

/// Draws a share of the points, with their labels and values, as the queries, and leaves the rest
/// as the data. Each gets at least one, so the body needs two. Both keep the body's order.
void hm_hold_out(const hm_body *body, double share, uint32_t seed, hm_body *data, hm_body *queries);

/// Frees one of those two.
void hm_part_free(hm_body *part);

#endif
