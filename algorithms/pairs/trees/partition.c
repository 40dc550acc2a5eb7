#include "algorithms/pairs/trees/partition.h"

#include "algorithms/core/try.h"

enum { BELOW = 1, ABOVE = 2, BOTH = BELOW | ABOVE };
enum { SLANTED = 3, FIRST_MARK = 8 };

typedef struct {
    size_t below, above;
} tally;

static void take_sides(hm_member *member, double low, double high, double cut, tally *counts) {
    member->sides = (low < cut ? BELOW : 0U) | (high >= cut ? ABOVE : 0U);
    counts->below += low < cut;
    counts->above += high >= cut;
}

static tally cut_across(const hm_aabb *boxes, hm_cell cell, int axis, double cut) {
    tally counts = {0};
    for (hm_member *m = cell.members; m < cell.members + cell.count; m++)
        take_sides(m, hm_coordinate(boxes[m->box].min, axis),
                   hm_coordinate(boxes[m->box].max, axis), cut, &counts);
    return counts;
}

static double sum_of(hm_vec3 v) {
    return v.x + v.y + v.z;
}

/// Rounding keeps the order of products and of sums. A point that two boxes share therefore has a
/// height between the ends of both, and they are never parted.
static tally cut_aslant(const hm_aabb *boxes, hm_cell cell, hm_vec3 normal, double cut) {
    tally counts = {0};
    for (hm_member *m = cell.members; m < cell.members + cell.count; m++) {
        hm_vec3 a = hm_multiply(boxes[m->box].min, normal);
        hm_vec3 b = hm_multiply(boxes[m->box].max, normal);
        take_sides(m, sum_of(hm_min(a, b)), sum_of(hm_max(a, b)), cut, &counts);
    }
    return counts;
}

/// Tries the directions from the roomiest on, until a cut pays. Gives its emptier side, or 0.
static unsigned cut_cell(const hm_aabb *boxes, hm_cell cell, hm_slant *slant) {
    hm_sample sample;
    hm_sample_cell(boxes, cell, &sample);
    hm_vec3 normals[] = {hm_axes[0], hm_axes[1], hm_axes[2], slant ? slant(&sample) : hm_axes[0]};
    double rooms[SLANTED + 1];
    int directions = slant ? SLANTED + 1 : SLANTED;
    for (int i = 0; i < directions; i++)
        rooms[i] = hm_room_along(&sample, normals[i]);

    for (int tried = 0; tried < directions; tried++) {
        int best = 0;
        for (int i = 1; i < directions; i++)
            best = rooms[i] > rooms[best] ? i : best;
        rooms[best] = -1;
        double cut = hm_median_along(&sample, normals[best]);
        tally counts = best == SLANTED ? cut_aslant(boxes, cell, normals[best], cut)
                                       : cut_across(boxes, cell, best, cut);
        if (hm_cut_pays(counts.below, counts.above, cell.count))
            return counts.below < counts.above ? BELOW : ABOVE;
    }
    return 0;
}

static hm_cell side_of(hm_cell cell, unsigned side, uint32_t mark, hm_member *into) {
    size_t count = 0;
    for (size_t i = 0; i < cell.count; i++) {
        hm_member member = cell.members[i];
        member.copied |= member.sides == BOTH ? mark : 0;
        into[count] = member;
        count += (member.sides & side) != 0;
    }
    return (hm_cell){into, count};
}

/// Each depth marks its copies with a bit of its own, and the walk ends when those run out.
static hm_status walk(const hm_pairing *pairing, hm_cell cell, hm_slant *slant, uint32_t mark) {
    for (unsigned emptier; cell.count > HM_MOST_IN_LEAF && mark &&
                           (emptier = cut_cell(pairing->boxes, cell, slant));) {
        pairing->work->nodes++;
        hm_cell copy = side_of(cell, emptier, mark, cell.members + cell.count);
        HM_ENSURE(walk(pairing, copy, slant, mark << 1));
        cell = side_of(cell, emptier ^ BOTH, 0, cell.members);
    }
    return hm_pair_members(pairing, cell);
}

hm_status hm_partition(const hm_pairing *pairing, hm_cell cell, hm_slant *slant) {
    return cell.members ? walk(pairing, cell, slant, FIRST_MARK) : HM_NO_MEMORY;
}
