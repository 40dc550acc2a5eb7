#ifndef ALGORITHMS_MESH_BVH_SWEEP_KERNEL_H
#define ALGORITHMS_MESH_BVH_SWEEP_KERNEL_H

#include "algorithms/convex/course.h"
#include "algorithms/mesh/bvh/tree.h"

/// The course's centres are the trees' origins.
HM_DECLARE_KERNEL(hm_status, hm_bvh_find_impact, const hm_bvh *a, const hm_bvh *b,
                  const hm_course *course, hm_impact *impact, hm_work *work);

#endif
