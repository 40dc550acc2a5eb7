/// Finding the points that coincide exactly.
#ifndef DATASETS_WELD_H
#define DATASETS_WELD_H

#include <hullmark/core.h>

/// For each point, the index of the first point at its place. The caller frees the array.
/// NULL if memory runs out.
uint32_t *hm_first_occurrences(hm_points points);

#endif
