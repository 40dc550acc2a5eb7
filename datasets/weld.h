/// Finding the points that coincide exactly.
#ifndef DATASETS_WELD_H
#define DATASETS_WELD_H

#include <hullmark/core.h>

/// For each point, the index of the first point at its place. The caller frees the array.
/// NULL if memory runs out.
uint32_t *hm_first_occurrences(hm_points points);

/// Welds a growing array of points, a batch at a time. Begins as all zeros; free() its `slots`.
typedef struct {
    size_t count;          ///< Of the distinct points so far, which are the array's first.
    size_t expected_count; ///< A guess at the final count, which saves growing the table; or 0.
    uint32_t *slots;
    int bits; ///< There are 2^bits slots.
} hm_welder;

/// Takes the `batch_size` points that follow the distinct ones, and keeps those at new places.
/// `new_index` is told where each of the batch is now. False if memory runs out.
bool hm_weld(hm_welder *welder, hm_vec3 *points, size_t batch_size, uint32_t *new_index);

#endif
