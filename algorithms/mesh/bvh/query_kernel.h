/// The kernels behind the queries of <hullmark/mesh.h> and <hullmark/ray.h>, with the same
/// arguments.
#ifndef ALGORITHMS_MESH_BVH_QUERY_KERNEL_H
#define ALGORITHMS_MESH_BVH_QUERY_KERNEL_H

#include "algorithms/mesh/bvh/tree.h"

#include <hullmark/ray.h>

HM_DECLARE_KERNEL(hm_status, hm_bvh_find_contacts, const hm_bvh *a, const hm_bvh *b,
                  const hm_pose *pose, hm_contacts_wanted wanted, hm_bvh_cache *cache,
                  hm_pair_list *contacts, hm_work *work);

HM_DECLARE_KERNEL(hm_status, hm_bvh_find_gap, const hm_bvh *a, const hm_bvh *b, const hm_pose *pose,
                  hm_bvh_cache *cache, hm_gap *gap, hm_pair *between, hm_work *work);

HM_DECLARE_KERNEL(hm_status, hm_bvh_find_hit, const hm_bvh *tree, const hm_ray *ray, hm_hit *hit,
                  hm_work *work);

#endif
