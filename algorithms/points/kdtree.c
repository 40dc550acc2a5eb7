/// Builds the tree (Friedman, Bentley and Finkel 1977). Splits go by rank along the widest axis,
/// never by value, so the depth is logarithmic whatever the spacing or the duplicates.
#include "algorithms/points/kdtree.h"

#include <hullmark/vector.h>

#include <stdlib.h>

typedef struct {
    double coordinate[3];
    uint32_t index;
} item;

typedef struct {
    item *items;
    hm_kd_node *nodes;
    uint32_t node_count;
    size_t leaf_size;
    uint64_t random;
} builder;

static hm_vec3 position_of(const item *point) {
    return (hm_vec3){point->coordinate[0], point->coordinate[1], point->coordinate[2]};
}

static hm_aabb bounds_of(const item *items, size_t count) {
    hm_aabb box = {position_of(items), position_of(items)};
    for (size_t i = 1; i < count; i++)
        box = (hm_aabb){hm_min(box.min, position_of(&items[i])),
                        hm_max(box.max, position_of(&items[i]))};
    return box;
}

/// Hoare's selection: afterwards nothing before `rank` is greater than anything from it on.
static void select_rank(builder *build, item *items, size_t count, ptrdiff_t rank, int axis) {
    for (ptrdiff_t low = 0, high = (ptrdiff_t)count - 1; low < high;) {
        build->random = build->random * 6364136223846793005U + 1442695040888963407U;
        uint64_t offset = (build->random >> 32) * (uint64_t)(high - low + 1) >> 32;
        double pivot = items[low + (ptrdiff_t)offset].coordinate[axis];
        ptrdiff_t left = low, right = high;
        while (left <= right) {
            while (items[left].coordinate[axis] < pivot)
                left++;
            while (items[right].coordinate[axis] > pivot)
                right--;
            if (left <= right) {
                item swapped = items[left];
                items[left++] = items[right];
                items[right--] = swapped;
            }
        }
        low = right < rank ? left : low;
        high = rank < left ? right : high;
    }
}

static uint32_t build_node(builder *build, size_t first, size_t count);

/// Deals the points out to a node's children from `child` on, `share` to each.
static void split(builder *build, hm_kd_node *node, size_t child, size_t share, size_t first,
                  size_t count) {
    hm_aabb box = bounds_of(build->items + first, count);
    if (count > share) {
        size_t left_children = (count + share - 1) / share / 2, rank = left_children * share;
        int axis = hm_dominant_axis(hm_sub(box.max, box.min));
        select_rank(build, build->items + first, count, (ptrdiff_t)rank, axis);
        split(build, node, child, share, first, rank);
        split(build, node, child + left_children, share, first + rank, count - rank);
        return;
    }
    for (int axis = 0; axis < 3; axis++) {
        node->low[axis][child] = hm_coordinate(box.min, axis);
        node->high[axis][child] = hm_coordinate(box.max, axis);
    }
    bool is_leaf = count <= build->leaf_size;
    node->first[child] = is_leaf ? (uint32_t)first : build_node(build, first, count);
    node->count[child] = is_leaf ? (uint32_t)count : 0;
}

static uint32_t build_node(builder *build, size_t first, size_t count) {
    uint32_t index = build->node_count++;
    hm_kd_node *node = &build->nodes[index];
    for (int axis = 0; axis < 3; axis++) {
        for (int child = 0; child < HM_KD_WIDTH; child++) {
            node->low[axis][child] = INFINITY;
            node->high[axis][child] = -INFINITY;
        }
    }
    size_t share = build->leaf_size; // Every subtree but the last is full.
    while (share * HM_KD_WIDTH < count)
        share *= HM_KD_WIDTH;
    split(build, node, 0, share, first, count);
    return index;
}

static hm_status build_tree(hm_points points, size_t leaf_size, hm_kdtree *tree) {
    enum { MOST_LEVELS = 11 }; // Each may have one node that is not full.
    size_t most_nodes = points.count / leaf_size / (HM_KD_WIDTH - 1) + MOST_LEVELS;
    tree->nodes = aligned_alloc(64, most_nodes * sizeof *tree->nodes);
    tree->index = malloc(points.count * sizeof *tree->index);
    if (!tree->nodes || !tree->index || hm_columns_create(points.count, &tree->points) != HM_OK)
        return HM_NO_MEMORY;
    item *items = malloc(points.count * sizeof *items);
    if (!items)
        return HM_NO_MEMORY;

    for (uint32_t i = 0; i < points.count; i++)
        items[i] = (item){{points.data[i].x, points.data[i].y, points.data[i].z}, i};
    tree->bounds = bounds_of(items, points.count);
    build_node(&(builder){items, tree->nodes, .leaf_size = leaf_size}, 0, points.count);
    for (size_t i = 0; i < points.count; i++) {
        hm_columns_set(&tree->points, i, position_of(&items[i]));
        tree->index[i] = items[i].index;
    }
    hm_columns_pad(&tree->points);
    free(items);
    return HM_OK;
}

hm_status hm_kdtree_create(hm_points points, size_t leaf_size, hm_kdtree **tree) {
    if (!hm_points_finite(points) || leaf_size == 0)
        return HM_INVALID;
    hm_kdtree *made = calloc(1, sizeof *made);
    leaf_size = leaf_size < points.count ? leaf_size : points.count;
    hm_status status = made ? build_tree(points, leaf_size, made) : HM_NO_MEMORY;
    if (status == HM_OK)
        *tree = made;
    else
        hm_kdtree_free(made);
    return status;
}

void hm_kdtree_free(hm_kdtree *tree) {
    if (!tree)
        return;
    free(tree->nodes);
    free(tree->index);
    hm_columns_free(&tree->points);
    free(tree);
}

hm_status hm_kd_ordered_copy(hm_points points, hm_vec3 **ordered) {
    hm_kdtree *tree;
    hm_status status = hm_kdtree_create(points, HM_MOST_LANES, &tree);
    if (status != HM_OK)
        return status;
    *ordered = malloc(points.count * sizeof **ordered);
    for (size_t i = 0; *ordered && i < points.count; i++)
        (*ordered)[i] = hm_columns_get(&tree->points, i);
    hm_kdtree_free(tree);
    return *ordered ? HM_OK : HM_NO_MEMORY;
}
