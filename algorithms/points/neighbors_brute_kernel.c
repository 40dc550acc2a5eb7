#include "algorithms/points/neighbors_kernel.h"

#include "algorithms/points/shortlist.h"

HM_INLINE void scan_block(hm_points block, uint32_t first, hm_lanes3 query, shortlist *list) {
    double squares[BLOCK];
    uint64_t near = 0;
    for (size_t i = 0; i < block.count; i += HM_LANES) {
        hm_lanes3 points = i + HM_LANES <= block.count
                               ? lanes_load_points(block.data + i)
                               : lanes_load_last_points(block.data + i, block.count - i,
                                                        (hm_vec3){INFINITY, 0, 0});
        hm_lanes some = lanes_distance_squared(points, query);
        lanes_store(squares + i, some);
        near |= (uint64_t)lanes_below(some, lanes_splat(list->reach)) << i;
    }
    if (near)
        shortlist_offer(list, squares, first, near);
}

bool HM_KERNEL(hm_neighbors_among_all)(hm_points points, hm_query_share share) {
    size_t k = share.found.k;
    shortlist list;
    shortlist_init(&list, k);
    bool whole = true;
    for (size_t row = share.begin; row < share.end; row++) {
        hm_lanes3 query = lanes_splat3(share.queries.data[row]);
        shortlist_begin(&list, share.found.distances + row * k, share.found.indices + row * k);
        uint32_t first = 0;
        for (; first + BLOCK <= points.count; first += BLOCK)
            scan_block((hm_points){points.data + first, BLOCK}, first, query, &list);
        scan_block((hm_points){points.data + first, points.count - first}, first, query, &list);
        shortlist_end(&list);
        whole &= list.reach < INFINITY;
    }
    return whole;
}
