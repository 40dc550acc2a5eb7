/// A binary space partition (Fuchs, Kedem and Naylor 1980). A cell is cut across the principal axis
/// of its boxes' centres, unless a plane across a coordinate axis would go through fewer of them.
#include "algorithms/core/try.h"
#include "algorithms/pairs/trees/partition.h"

enum { POWER_STEPS = 3 };

/// Scales by the largest coordinate, since the square of the length could overflow.
static hm_vec3 shortened(hm_vec3 v) {
    double largest = hm_coordinate(v, hm_dominant_axis(v));
    return largest != 0 ? hm_vec3_of(v.x / largest, v.y / largest, v.z / largest) : v;
}

/// Roughly, by power iteration.
static hm_vec3 principal_axis(const hm_sample *sample) {
    hm_vec3 mean = {0};
    for (size_t i = 0; i < sample->count; i++)
        mean = hm_add_scaled(mean, sample->centers[i], 1 / (double)sample->count);
    hm_vec3 axis = shortened(hm_sub(sample->centers[0], mean));
    for (int step = 0; step < POWER_STEPS; step++) {
        hm_vec3 sum = {0};
        for (size_t i = 0; i < sample->count; i++) {
            hm_vec3 offset = hm_sub(sample->centers[i], mean);
            sum = hm_add_scaled(sum, offset, hm_dot(offset, axis));
        }
        axis = shortened(sum);
    }
    return axis;
}

static hm_status query(hm_call *call, void *state, const hm_aabb *boxes, size_t count,
                       hm_pair_list *pairs) {
    HM_ENSURE(hm_check_boxes(boxes, count));
    return hm_partition(&(hm_pairing){boxes, pairs, &call->work}, hm_root_cell(state, count),
                        principal_axis);
}

const hm_pairs_module hm_pairs_bsp = {
    .info = {HM_PAIRS_INFO, .name = "bsp",
             .summary = "cells cut at the median, by planes that may slant",
             .citation = "Fuchs, Kedem and Naylor 1980", .guarantee = HM_EXACT,
             .thread_safe = true},
    .prepare = hm_room_prepare,
    .query = query,
    .release = hm_room_release,
};
