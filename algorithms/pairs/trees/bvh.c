/// A dynamic hierarchy of boxes, tested against itself. Each frame refits it and mends it with
/// rotations (Kopta and others 2012). It is built afresh only once it has become twice as dear to
/// search, or when many boxes have jumped.
#include "algorithms/core/try.h"
#include "algorithms/pairs/trees/sample.h"

#include <stdlib.h>

enum {
    DEEPEST_CUT = 64,  // Below this, cells are halved as they come, which takes 29 levels at most.
    MOST_HEIGHT = 128, // Rotations could raise it further.
    JUMPING = 64,      // One box in so many.
};

typedef struct {
    hm_aabb bounds;
    uint32_t index; ///< Of its box, or of the first of its two children.
    bool leaf;
} node;

typedef struct {
    hm_room node_room, member_room;
    node *nodes;
    size_t count; ///< Of the boxes that it was built for.
    uint32_t node_count;
    uint64_t fresh_tests; ///< What the first search after that took.
} tree;

static hm_aabb merged(const hm_aabb *a, const hm_aabb *b) {
    return (hm_aabb){hm_min(a->min, b->min), hm_max(a->max, b->max)};
}

/// Unlike an area, it does not vanish for boxes in a line.
static double girth_of(hm_aabb box) {
    hm_vec3 size = hm_sub(box.max, box.min);
    return size.x + size.y + size.z;
}

/// Moves the boxes before the median on the roomiest axis to the front, and gives their number.
static size_t divide(const hm_aabb *boxes, hm_cell cell) {
    hm_sample sample;
    hm_sample_cell(boxes, cell, &sample);
    int axis = hm_dominant_axis(hm_vec3_of(hm_room_along(&sample, hm_axes[0]),
                                           hm_room_along(&sample, hm_axes[1]),
                                           hm_room_along(&sample, hm_axes[2])));
    double median = hm_median_along(&sample, hm_axes[axis]);
    size_t before = 0;
    for (size_t i = 0; i < cell.count; i++) {
        hm_member member = cell.members[i];
        const hm_aabb *box = &boxes[member.box];
        cell.members[i] = cell.members[before];
        cell.members[before] = member;
        before += hm_coordinate(hm_add(box->min, box->max), axis) / 2 < median;
    }
    return before;
}

static void grow(tree *t, const hm_aabb *boxes, node *at, hm_cell cell, int depth) {
    if (cell.count == 1) {
        *at = (node){boxes[cell.members->box], cell.members->box, .leaf = true};
        return;
    }
    size_t before = cell.count > 2 && depth < DEEPEST_CUT ? divide(boxes, cell) : 0;
    before = before > 0 && before < cell.count ? before : cell.count / 2;
    uint32_t first = t->node_count;
    node *children = &t->nodes[first];
    t->node_count += 2;
    grow(t, boxes, &children[0], (hm_cell){cell.members, before}, depth + 1);
    grow(t, boxes, &children[1], (hm_cell){cell.members + before, cell.count - before}, depth + 1);
    *at = (node){merged(&children[0].bounds, &children[1].bounds), first};
}

static hm_status build(tree *t, const hm_aabb *boxes, size_t count) {
    t->count = t->fresh_tests = 0;
    t->nodes = hm_room_fit(&t->node_room, 2 * count * sizeof *t->nodes);
    hm_cell root = hm_root_cell(&t->member_room, count);
    if (!t->nodes || !root.members)
        return HM_NO_MEMORY;
    t->count = count;
    t->node_count = 1;
    grow(t, boxes, t->nodes, root, 0);
    return HM_OK;
}

/// Swaps the uncle with a child of the parent, if that shrinks the parent.
static bool rotate(node *nodes, node *parent, node *uncle) {
    if (parent->leaf)
        return false;
    node *children = &nodes[parent->index];
    hm_aabb without[2] = {merged(&uncle->bounds, &children[1].bounds),
                          merged(&uncle->bounds, &children[0].bounds)};
    int out = girth_of(without[1]) < girth_of(without[0]);
    if (girth_of(without[out]) >= girth_of(parent->bounds))
        return false;
    node promoted = children[out];
    children[out] = *uncle;
    *uncle = promoted;
    parent->bounds = without[out];
    return true;
}

typedef struct {
    size_t jumps; ///< Boxes that have left their last place altogether.
    bool too_high;
} wear;

static void refit(node *nodes, const hm_aabb *boxes, node *at, int depth, wear *worn) {
    if (at->leaf) {
        worn->jumps += !hm_boxes_meet(&at->bounds, &boxes[at->index]);
        worn->too_high |= depth > MOST_HEIGHT;
        at->bounds = boxes[at->index];
        return;
    }
    node *children = &nodes[at->index];
    refit(nodes, boxes, &children[0], depth + 1, worn);
    refit(nodes, boxes, &children[1], depth + 1, worn);
    at->bounds = merged(&children[0].bounds, &children[1].bounds);
    if (!rotate(nodes, &children[0], &children[1]))
        rotate(nodes, &children[1], &children[0]);
}

typedef struct {
    const node *nodes;
    hm_pair_list *pairs;
    uint64_t tests, most_tests;
} search;

/// For two nodes that meet. Opens the larger.
static hm_status pair_across(search *s, const node *a, const node *b) {
    if (a->leaf && b->leaf)
        return hm_pair_list_add(s->pairs, hm_ordered_pair(a->index, b->index));
    if ((s->tests += 2) > s->most_tests)
        return HM_GAVE_UP;
    bool opens_a = b->leaf || (!a->leaf && girth_of(a->bounds) > girth_of(b->bounds));
    const node *children = &s->nodes[(opens_a ? a : b)->index], *other = opens_a ? b : a;
    for (int i = 0; i < 2; i++)
        if (hm_boxes_meet(&children[i].bounds, &other->bounds))
            HM_ENSURE(pair_across(s, &children[i], other));
    return HM_OK;
}

/// Every pair is parted by one node, into its two children. Those lie side by side.
static hm_status pair_all(const tree *t, uint64_t most_tests, hm_pair_list *pairs, hm_work *work) {
    search s = {t->nodes, pairs, t->count - 1, most_tests};
    hm_status status = HM_OK;
    pairs->count = 0;
    for (const node *a = t->nodes + 1; a < t->nodes + t->node_count && status == HM_OK; a += 2)
        if (hm_boxes_meet(&a[0].bounds, &a[1].bounds))
            status = pair_across(&s, &a[0], &a[1]);
    work->box_tests += s.tests;
    return status;
}

static bool follows(tree *t, const hm_aabb *boxes, size_t count) {
    if (count != t->count)
        return false;
    wear worn = {0};
    refit(t->nodes, boxes, t->nodes, 0, &worn);
    return !worn.too_high && worn.jumps <= count / JUMPING;
}

static hm_status query(hm_call *call, void *state, const hm_aabb *boxes, size_t count,
                       hm_pair_list *pairs) {
    tree *t = state;
    HM_ENSURE(hm_check_boxes(boxes, count));
    if (follows(t, boxes, count)) {
        hm_status status = pair_all(t, 2 * t->fresh_tests + count, pairs, &call->work);
        if (status != HM_GAVE_UP)
            return status;
    }
    HM_ENSURE(build(t, boxes, count));
    uint64_t before = call->work.box_tests;
    HM_ENSURE(pair_all(t, UINT64_MAX, pairs, &call->work));
    t->fresh_tests = call->work.box_tests - before;
    return HM_OK;
}

static void release(void *state) {
    tree *t = state;
    free(t->node_room.data);
    free(t->member_room.data);
    free(t);
}

static hm_status prepare(hm_call *call, const hm_aabb *boxes, size_t count, void **state) {
    if (!(*state = calloc(1, sizeof(tree))))
        return HM_NO_MEMORY;
    hm_pair_list pairs = {0};
    hm_status status = count > 0 ? query(call, *state, boxes, count, &pairs) : HM_OK;
    free(pairs.pairs);
    if (status != HM_OK)
        release(*state);
    return status;
}

const hm_pairs_module hm_pairs_bvh = {
    .info = {HM_PAIRS_INFO, .name = "bvh",
             .summary = "a tree of boxes that follows them, by refitting and rotations",
             .citation = "Kopta and others 2012", .guarantee = HM_EXACT, .thread_safe = true},
    .coherent = true,
    .prepare = prepare,
    .query = query,
    .release = release,
};
