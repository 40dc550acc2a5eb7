#include "algorithms/pairs/sweep_prune/deal_kernel.h"

#include "algorithms/core/eight.h"
#include "algorithms/core/quad.h"
#include "algorithms/pairs/boxes.h"

typedef float four __attribute__((vector_size(16)));
typedef int32_t eight_whole __attribute__((vector_size(32)));

/// Far enough for any column, and near enough that no difference overflows.
#define FARTHEST 1e30F

/// A batch is converted before any of it is used, so that a mispredicted branch, or a store whose
/// address is not yet known, never waits for the conversion.
enum { BATCH = 32 };

typedef struct {
    hm_quad origin, scale;
    hm_eight last_cell;
    int u, v;
    size_t width;
} dealer;

/// A box as an entry with no tag, and the cells that its corners lie in.
typedef struct {
    hm_eight corners;
    union {
        eight_whole all_cells;
        uint32_t cells[8];
    };
} dealt;

/// The columns that a box meets.
typedef struct {
    size_t first_u, first_v, last_u, last_v;
} block;

HM_INLINE dealer dealer_of(const hm_layout *layout) {
    const double *o = layout->origin, *s = layout->scale;
    float x = (float)layout->cells[0] - 1, y = (float)layout->cells[1] - 1,
          z = (float)layout->cells[2] - 1;
    return (dealer){{o[0], o[1], o[2]}, {s[0], s[1], s[2]}, {x, y, z, 0, x, y, z, 0},
                    layout->axes[1],    layout->axes[2],    hm_table_width(layout)};
}

HM_INLINE hm_eight joined(four low, four high) {
#if HM_LANES >= 4
    return __builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7);
#else
    // Lane by lane it would pass through memory, and stall the load that follows.
    union {
        four halves[2];
        hm_eight whole;
    } both = {{low, high}};
    return both.whole;
#endif
}

HM_INLINE dealt deal(const dealer *by, const hm_aabb *box) {
    hm_quad low = quad_of(box->min.x, box->min.y, box->min.z, box->max.x);
    hm_quad high = quad_of(box->max.x, box->max.y, box->max.z, 0);
    four from = __builtin_convertvector((low - by->origin) * by->scale, four);
    four to = __builtin_convertvector((high - by->origin) * by->scale, four);
    hm_eight corners = joined(from, to);
    corners = eight_min(eight_max(corners, eight_splat(-FARTHEST)), eight_splat(FARTHEST));
    hm_eight cells = eight_min(eight_max(corners, (hm_eight){0}), by->last_cell);
    return (dealt){corners, {__builtin_convertvector(cells, eight_whole)}};
}

HM_INLINE block block_of(const dealer *by, const dealt *box) {
    return (block){box->cells[by->u], box->cells[by->v], box->cells[4 + by->u],
                   box->cells[4 + by->v]};
}

HM_INLINE hm_tag tag_at(hm_box_set set, size_t i) {
    return set.tags ? set.tags[i] : (hm_tag)i;
}

/// Marks only the corners of each block, and sums them up afterwards, so a box of any size costs
/// the same.
bool HM_KERNEL(hm_count_entries)(const hm_layout *layout, hm_box_set set, size_t begin, size_t end,
                                 uint32_t *table) {
    const dealer by = dealer_of(layout);
    size_t size = hm_table_size(layout);
    memset(table, 0, size * sizeof *table);
    hm_two_mask valid = {1, 1};
    dealt batch[BATCH];
    for (; begin < end; begin += BATCH) {
        size_t count = end - begin < BATCH ? end - begin : BATCH;
        for (size_t i = 0; i < count; i++) {
            const hm_aabb *given = &set.boxes[tag_at(set, begin + i) & HM_TAG_INDEX];
            batch[i] = deal(&by, given);
            valid &= hm_box_validity(given);
        }
        for (const dealt *box = batch; box < batch + count; box++) {
            block b = block_of(&by, box);
            size_t first = b.first_u * by.width, past = (b.last_u + 1) * by.width;
            size_t left = b.first_v, right = b.last_v + 1;
            table[first + left]++;
            table[first + right]--;
            table[past + left]--;
            table[past + right]++;
        }
    }
    for (size_t i = 1; i < size; i++) // Each row sums to nothing, so none spills into the next.
        table[i] += table[i - 1];
    for (size_t i = by.width; i < size; i++)
        table[i] += table[i - by.width];
    return valid[0] & valid[1];
}

HM_INLINE void put(hm_entry *entry, hm_eight corners, hm_tag tag) {
    memcpy(entry, &corners, sizeof *entry);
    entry->tag = tag;
    __builtin_prefetch(entry + 4, 1);
}

HM_INLINE void place(const dealer *by, const dealt *box, hm_tag tag, uint32_t *table,
                     hm_entry *entries) {
    const hm_tag later_u = 1U << (HM_TAG_BITS + by->u), later_v = 1U << (HM_TAG_BITS + by->v);
    const block b = block_of(by, box);
    const hm_eight corners = box->corners;
    put(&entries[table[b.first_u * by->width + b.first_v]++], corners, tag);
    for (size_t u = b.first_u, v = b.first_v; u + v < b.last_u + b.last_v;) {
        bool row_ends = v == b.last_v;
        u += row_ends;
        v = row_ends ? b.first_v : v + 1;
        put(&entries[table[u * by->width + v]++], corners,
            tag | (u > b.first_u ? later_u : 0) | (v > b.first_v ? later_v : 0));
    }
}

void HM_KERNEL(hm_place_entries)(const hm_layout *layout, hm_box_set set, size_t begin, size_t end,
                                 uint32_t *table, hm_entry *entries) {
    const dealer by = dealer_of(layout);
    dealt batch[BATCH];
    for (; begin < end; begin += BATCH) {
        size_t count = end - begin < BATCH ? end - begin : BATCH;
        for (size_t i = 0; i < count; i++)
            batch[i] = deal(&by, &set.boxes[tag_at(set, begin + i) & HM_TAG_INDEX]);
        for (size_t i = 0; i < count; i++)
            place(&by, &batch[i], tag_at(set, begin + i), table, entries);
    }
}
