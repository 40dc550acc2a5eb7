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
    for (size_t i = 0; i < s.count; i++)
        s.slabs[(s.keys[i] = slab_of(entries[i].low[axis], slabs)) + 1]++;
    for (uint32_t i = 0, sum = 0; i <= last_slab; i++)
        s.slabs[i] = sum += s.slabs[i];
    for (size_t i = 0; i < s.count; i++) {
        uint32_t place = s.slabs[s.keys[i]]++;
        for (int j = 0; j < 3; j++) {
            s.low[j][place] = entries[i].low[j];
            s.high[j][place] = entries[i].high[j];
        }
        s.tags[place] = entries[i].tag;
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
    _Alignas(16) uint32_t entry;
    uint32_t others;
    uint16_t near, sure;
} finding;

HM_INLINE finding test_eight(const hm_sweep *s, uint32_t entry, uint32_t others) {
    hm_eight depth = eight_splat(INFINITY);
    for (int j = 0; j < 3; j++)
        depth = eight_min(
            depth, eight_min(eight_splat(s->high[j][entry]) - eight_load(s->low[j] + others),
                             eight_load(s->high[j] + others) - eight_splat(s->low[j][entry])));
    return (finding){entry, others, (uint16_t)(eight_above((hm_eight){0}, depth) ^ 0xFF),
                     (uint16_t)eight_above(depth, (hm_eight){0})};
}

static hm_status report(const hm_tag *tags, const hm_aabb *boxes, finding *found, size_t tested,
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
            unsigned lane = (unsigned)__builtin_ctz(near);
            hm_tag first = tags[f->entry], second = tags[f->others + lane];
            uint32_t a = first & HM_TAG_INDEX, b = second & HM_TAG_INDEX;
            if (!(f->sure >> lane & 1) && !hm_boxes_meet(&boxes[a], &boxes[b]))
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
    size_t count = 0;
    for (uint32_t entry = 0; entry < s.count; entry++) {
        uint32_t others = entry + 1;
        do {
            found[count++] = test_eight(&s, entry, others);
            if (count < BATCH)
                continue;
            hm_status status = report(s.tags, boxes, found, count, pairs);
            if (status != HM_OK)
                return status;
            count = 0;
        } while ((others += 8) < s.ends[entry]);
    }
    return report(s.tags, boxes, found, count, pairs);
}
