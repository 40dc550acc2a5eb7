/// Top-down splits by the surface area heuristic over bins (Wald 2007), counting cost in whole
/// leaves. A node splits its largest part until it has eight.
#include "algorithms/core/pages.h"
#include "algorithms/mesh/bvh/bounds.h"

#include <stdlib.h>

/// A larger part is judged by about this many of its triangles. Boxes here only steer the splits.
enum { BINS = 16, SAMPLES = 128 };

/// Deeper nodes split by count, which halves them at the least.
enum { MOST_SPATIAL_DEPTH = HM_BVH_MOST_DEPTH - 32 };

/// A triangle's bounds, with its index in a spare.
typedef union {
    bounds box;
    uint32_t words[8];
} item;

enum { INDEX = 3 };

typedef struct {
    item *items;
    uint32_t count;
    bounds box;
} part;

typedef struct {
    hm_bvh *tree;
    uint32_t node_capacity;
    item *items;
} builder;

/// Takes the middle of an item on one axis to its bin.
typedef struct {
    int axis;
    float low, scale;
} ruler;

HM_INLINE float middle_of(const item *it, int axis) {
    const float *sides = (const float *)it;
    return sides[HIGH + axis] - sides[LOW + axis];
}

HM_INLINE float position_of(ruler along, const item *it) {
    return (middle_of(it, along.axis) - along.low) * along.scale;
}

/// Half the surface. A line, which has none, still gets a size to compare.
HM_INLINE float area_of(bounds box) {
    float x = box[0] + box[4], y = box[1] + box[5], z = box[2] + box[6];
    return x * y + y * z + z * x + 0x1p-6F * (x * x + y * y + z * z);
}

HM_INLINE float cost_of(bounds box, uint32_t count) {
    uint32_t leaves = (count + HM_BVH_WIDTH - 1) / HM_BVH_WIDTH;
    return area_of(box) * (float)leaves;
}

HM_INLINE uint32_t stride_of(const part *whole) {
    return whole->count / SAMPLES | 1;
}

/// Along the axis on which the middles spread most. Its scale is not finite if they do not.
static ruler ruler_of(const part *whole) {
    bounds spread = no_bounds();
    for (uint32_t i = 0, stride = stride_of(whole); i < whole->count; i += stride) {
        const item *it = &whole->items[i];
        bounds box = it->box; // Its index is left out: as a float it is subnormal, and slow.
        bounds own = __builtin_shufflevector(box, box, 0, 1, 2, 7, 4, 5, 6, 7);
        spread = eight_max(spread, own - __builtin_shufflevector(box, box, 4, 5, 6, 7, 0, 1, 2, 7));
    }
    hm_vec3 sizes = {spread[0] + spread[4], spread[1] + spread[5], spread[2] + spread[6]};
    int axis = hm_dominant_axis(sizes);
    return (ruler){axis, -spread[LOW + axis], (BINS - 0.01F) / (float)hm_coordinate(sizes, axis)};
}

/// The number of bins that go to the first half. Sets the halves' boxes.
static int choose_cut(const part *whole, ruler along, part halves[2]) {
    bounds boxes[BINS], after[BINS];
    uint32_t counts[BINS] = {0}, total = 0;
    for (int i = 0; i < BINS; i++)
        boxes[i] = no_bounds();
    for (uint32_t i = 0, stride = stride_of(whole); i < whole->count; i += stride) {
        const item *it = &whole->items[i];
        int bin = (int)position_of(along, it) & (BINS - 1);
        boxes[bin] = eight_max(boxes[bin], it->box);
        counts[bin] += stride;
        total += stride;
    }
    after[BINS - 1] = boxes[BINS - 1];
    for (int i = BINS - 2; i > 0; i--)
        after[i] = eight_max(after[i + 1], boxes[i]);

    int cut = 1;
    float least = INFINITY;
    for (int i = 1; i < BINS; i++) { // The first and the last bin are never empty.
        float cost =
            cost_of(boxes[i - 1], counts[i - 1]) + cost_of(after[i], total - counts[i - 1]);
        cut = cost < least ? i : cut;
        least = cost < least ? cost : least;
        boxes[i] = eight_max(boxes[i], boxes[i - 1]);
        counts[i] += counts[i - 1];
    }
    halves[0].box = boxes[cut - 1];
    halves[1].box = after[cut];
    return cut;
}

static void split(part whole, int depth, part halves[2]) {
    ruler along = ruler_of(&whole);
    if (depth > MOST_SPATIAL_DEPTH || !(along.scale < 1e30F)) {
        uint32_t count = (whole.count / HM_BVH_WIDTH + 1) / 2 * HM_BVH_WIDTH;
        halves[0] = (part){whole.items, count, whole.box};
        halves[1] = (part){whole.items + count, whole.count - count, whole.box};
        return;
    }
    float cut = (float)choose_cut(&whole, along, halves);
    item *first_after = whole.items;
    for (item *it = whole.items; it < whole.items + whole.count; it++) { // With no branch.
        bool before = position_of(along, it) < cut;
        bounds moved = it->box;
        it->box = first_after->box;
        first_after->box = moved;
        first_after += before;
    }
    uint32_t count = (uint32_t)(first_after - whole.items);
    halves[0] = (part){whole.items, count, halves[0].box};
    halves[1] = (part){first_after, whole.count - count, halves[1].box};
}

/// The part of the greatest area that is too large for a leaf, or `count` if there is none.
static uint32_t largest_of(const part *parts, uint32_t count) {
    uint32_t largest = count;
    float greatest = -1;
    for (uint32_t i = 0; i < count; i++) {
        float area = parts[i].count > HM_BVH_WIDTH ? area_of(parts[i].box) : -1;
        largest = area > greatest ? i : largest;
        greatest = area > greatest ? area : greatest;
    }
    return largest;
}

static hm_status add_node(builder *build, hm_bvh_slot slot) {
    hm_bvh *tree = build->tree;
    if (tree->node_count == build->node_capacity) {
        build->node_capacity = 2 * tree->node_count + (uint32_t)tree->body.triangle_count / 20 + 2;
        hm_bvh_node *nodes = hm_allocate_aligned(build->node_capacity * sizeof *nodes);
        if (!nodes)
            return HM_NO_MEMORY;
        if (tree->nodes)
            memcpy(nodes, tree->nodes, tree->node_count * sizeof *nodes);
        free(tree->nodes);
        tree->nodes = nodes;
    }
    tree->nodes[tree->node_count++] = (hm_bvh_node){.slot = slot};
    return HM_OK;
}

/// Makes a part the next child of a node. A leaf's child is its first item, for now.
static hm_status adopt(builder *build, uint32_t parent, part whole, int depth) {
    hm_bvh *tree = build->tree;
    hm_bvh_node *node = &tree->nodes[parent];
    uint32_t lane = node->count++, self = tree->node_count;
    if (whole.count <= HM_BVH_WIDTH) {
        node->child[lane] = (uint32_t)(whole.items - build->items);
        node->leaf_size[lane] = (uint8_t)whole.count;
        tree->leaf_count++;
        return HM_OK;
    }
    node->child[lane] = self;
    hm_status status = add_node(build, parent * HM_BVH_WIDTH + lane);
    part parts[HM_BVH_WIDTH] = {whole}, halves[2];
    uint32_t count = 1;
    for (uint32_t next; count < HM_BVH_WIDTH && (next = largest_of(parts, count)) < count;) {
        split(parts[next], depth, halves);
        parts[next] = halves[0];
        parts[count++] = halves[1];
    }
    for (uint32_t i = 0; status == HM_OK && i < count; i++)
        status = adopt(build, self, parts[i], depth + 1);
    return status;
}

static hm_status make_leaves(hm_bvh *tree, const item *items) {
    hm_bvh_leaf *leaf = tree->leaves = hm_allocate_aligned(tree->leaf_count * sizeof *leaf);
    tree->leaf_triangles = hm_allocate_aligned(tree->leaf_count * sizeof *tree->leaf_triangles);
    if (!tree->leaves || !tree->leaf_triangles)
        return HM_NO_MEMORY;
    for (hm_bvh_node *node = tree->nodes; node < tree->nodes + tree->node_count; node++) {
        for (uint32_t lane = 0; lane < node->count; lane++) {
            uint32_t first = node->child[lane], size = node->leaf_size[lane];
            if (size == 0)
                continue;
            for (uint32_t i = 0; i < HM_BVH_WIDTH; i++) {
                leaf->triangles[i] = items[first + (i < size ? i : 0)].words[INDEX];
                tree->leaf_triangles[leaf - tree->leaves][i] =
                    tree->body.triangles[leaf->triangles[i]];
            }
            node->child[lane] = (uint32_t)(leaf++ - tree->leaves);
        }
    }
    return HM_OK;
}

hm_status HM_KERNEL(hm_bvh_divide)(hm_bvh *tree) {
    uint32_t count = (uint32_t)tree->body.triangle_count;
    builder build = {tree, 0, aligned_alloc(sizeof(item), count * sizeof(item))};
    if (!build.items)
        return HM_NO_MEMORY;
    part all = {build.items, count, no_bounds()};
    for (uint32_t i = 0; i < count; i++) {
        bounds box = no_bounds();
        for (int j = 0; j < 3; j++)
            box = eight_max(box, bounds_of_point(tree, tree->body.triangles[i].corner[j]));
        all.box = eight_max(all.box, box);
        build.items[i].box = box;
        build.items[i].words[INDEX] = i;
    }
    hm_status status = add_node(&build, 0);
    if (status == HM_OK)
        status = adopt(&build, 0, all, 1);
    if (status == HM_OK)
        status = make_leaves(tree, build.items);
    free(build.items);
    return status;
}
