#ifndef ALGORITHMS_CONVEX_BOX_KERNEL_H
#define ALGORITHMS_CONVEX_BOX_KERNEL_H

#include "algorithms/core/dispatch.h"

#include <hullmark/move.h>

HM_DECLARE_KERNEL(bool, hm_obbs_meet, const hm_obb *a, const hm_obb *b);

typedef enum { HM_BOXES_APART, HM_BOXES_MEET, HM_BOXES_UNSURE } hm_box_verdict;

/// Unsure where rounding could decide it, and for boxes that lie in one plane.
HM_DECLARE_KERNEL(hm_box_verdict, hm_actor_boxes_meet, const hm_actor_box *a,
                  const hm_actor_box *b);

#endif
