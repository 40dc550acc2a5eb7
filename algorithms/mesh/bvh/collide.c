#include "algorithms/mesh/bvh/query_kernel.h"

hm_status hm_bvh_collide(const hm_bvh *a, const hm_bvh *b, const hm_pose *pose,
                         hm_contacts_wanted wanted, hm_bvh_cache *cache, hm_contact_list *contacts,
                         hm_work *work) {
    return HM_DISPATCH(hm_bvh_find_contacts)(a, b, pose, wanted, cache, contacts, work);
}
