/// One counting sort into thin slabs is order enough. An entry is tested against all that follow it
/// up to the slab in which it ends, eight at a time and on all three axes.
#include "algorithms/pairs/sweep_prune/sweep_kernel.h"

#include "algorithms/core/eight.h"
#include "algorithms/core/pair_list.h"
#include "algorithms/pairs/boxes.h"

enum { BATCH = 256 };

HM_INLINE uint32_t slab_of(float position, float slabs) {
    float slab = position * slabs;
    slab = slab > 0 ? slab : 0;
    return (uint32_t)(int32_t)(slab < slabs ? slab : slabs);
}

uint64_t HM_KERNEL(hm_sort_column)(const hm_entry *entries, int axis, hm_sweep *sweep) {
    const hm_sweep s = *sweep;
    size_t last_slab = s.count < 1 << 24 ? s.count : 1 << 24; // A float must hold it exactly.
    float slabs = (float)last_slab;
    memset(s.slabs, 0, (last_slab + 2) * sizeof *s.slabs);
    // In separate loops, no store's address waits for arithmetic, and holds up the loads behind it.
    for (size_t i = 0; i < s.count; i++)
        s.keys[i] = slab_of(entries[i].low[axis], slabs);
    for (size_t i = 0; i < s.count; i++)
        s.slabs[s.keys[i] + 1]++;
    for (uint32_t i = 0, sum = 0; i <= last_slab; i++)
        s.slabs[i] = sum += s.slabs[i];
    uint32_t *order = s.ends;
    for (uint32_t i = 0; i < s.count; i++)
        order[s.slabs[s.keys[i]]++] = i;
    for (size_t i = 0; i < s.count; i++) {
        const hm_entry *entry = &entries[order[i]];
        for (int j = 0; j < 3; j++) {
            s.low[j][i] = entry->low[j];
            s.high[j][i] = entry->high[j];
        }
        s.tags[i] = entry->tag;
    }
    for (int j = 0; j < 3; j++) {
        for (size_t i = s.count; i < s.count + HM_SWEEP_PADDING; i++) {
            s.low[j][i] = INFINITY;
            s.high[j][i] = -INFINITY;
        }
    }
    uint64_t tests = 0;
    for (size_t i = 0; i < s.count; i++) {
        s.ends[i] = s.slabs[slab_of(s.high[axis][i], slabs)];
        tests += s.ends[i] - i - 1;
    }
    return tests;
}

/// An entry, and those of the eight from `others` on that it may overlap.
typedef struct {
    uint32_t entry, others, near;
} finding;

/// A bit for each of the eight that no axis parts from the entry.
HM_INLINE unsigned test_eight(const hm_sweep *s, size_t entry, size_t others) {
    hm_eight gaps[3];
    for (int j = 0; j < 3; j++)
        gaps[j] = eight_max(eight_load(s->low[j] + others) - eight_splat(s->high[j][entry]),
                            eight_splat(s->low[j][entry]) - eight_load(s->high[j] + others));
    return eight_above(eight_max(eight_max(gaps[0], gaps[1]), gaps[2]), (hm_eight){0}) ^ 0xFF;
}

/// For two that no axis parts: whether they only touch, so that rounding may have closed a gap.
HM_INLINE bool tie(const hm_sweep *s, size_t a, size_t b) {
    bool tied = false;
    for (int j = 0; j < 3; j++)
        tied |= (s->low[j][a] >= s->high[j][b]) | (s->low[j][b] >= s->high[j][a]);
    return tied;
}

static hm_status report(const hm_sweep *s, const hm_aabb *boxes, finding *found, size_t tested,
                        hm_pair_list *list) {
    size_t count = 0;
    for (size_t i = 0; i < tested; i++) {
        finding next = found[i];
        found[count] = next;
        count += next.near != 0;
    }
    hm_status status = hm_pair_list_reserve(list, 8 * count);
    if (status != HM_OK || count == 0)
        return status;
    hm_pair *next = list->pairs + list->count;
    for (const finding *f = found; f < found + count; f++) {
        for (unsigned near = f->near; near; near &= near - 1) {
            size_t other = f->others + (unsigned)__builtin_ctz(near);
            hm_tag first = s->tags[f->entry], second = s->tags[other];
            uint32_t a = first & HM_TAG_INDEX, b = second & HM_TAG_INDEX;
            if (tie(s, f->entry, other) && !hm_boxes_meet(&boxes[a], &boxes[b]))
                continue;
            *next = hm_ordered_pair(a, b);
            next += (first & second) >> HM_TAG_BITS == 0;
        }
    }
    list->count = (size_t)(next - list->pairs);
    return HM_OK;
}

/// Findings are gathered with no branch, and turned into pairs a batch at a time.
hm_status HM_KERNEL(hm_sweep_column)(const hm_sweep *sweep, const hm_aabb *boxes,
                                     hm_pair_list *pairs) {
    const hm_sweep s = *sweep;
    finding found[BATCH];
    hm_status status = HM_OK;
    for (size_t entry = 0, others = 1; entry < s.count && status == HM_OK;) {
        size_t count = 0;
        for (; count < BATCH && entry < s.count; count++) {
            found[count] =
                (finding){(uint32_t)entry, (uint32_t)others, test_eight(&s, entry, others)};
            if ((others += 8) >= s.ends[entry])
                others = ++entry + 1;
        }
        status = report(sweep, boxes, found, count, pairs);
    }
    return status;
}
