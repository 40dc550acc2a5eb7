/// Which of many boxes overlap. Every answer is exact, and touching counts.
#ifndef HULLMARK_PAIRS_H
#define HULLMARK_PAIRS_H

#include <hullmark/shapes.h>

#define HM_MOST_BOXES 500000000

/// The working memory of sweep and prune, about 50 bytes a box. It remembers nothing else, so
/// boxes may jump, come and go between calls.
typedef struct hm_sweep_prune hm_sweep_prune;

HM_API hm_status hm_sweep_prune_create(hm_sweep_prune **pruner);
HM_API void hm_sweep_prune_free(hm_sweep_prune *pruner);

/// Empties the list, and adds each pair once, with a < b. Large scenes use OpenMP's threads, whose
/// number changes not even the order. HM_INVALID if a box has a NaN, or a min above its max.
HM_API hm_status hm_sweep_prune_find(hm_sweep_prune *pruner, const hm_aabb *boxes, size_t count,
                                     hm_pair_list *pairs, hm_work *work);

#endif
