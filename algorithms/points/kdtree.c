/// Builds the tree (Friedman, Bentley and Finkel 1977). A counting sort into a grid makes up to ten
/// levels of midpoint splits at once, and each cell that is too full gets a grid of its own. Where
/// one cell takes most of the points, a split by rank comes first, so the depth is logarithmic
/// whatever the spacing or the duplicates. On the way back up, the splits are packed into nodes.
#include "algorithms/points/kdtree.h"

#include "algorithms/core/pages.h"
#include "algorithms/points/arrange.h"

#include <hullmark/vector.h>

#include <string.h>

typedef struct {
    hm_kdtree *tree;
    size_t leaf_size;
    bool by_rank_alone;
    size_t node_count, node_room;
    bool out_of_memory;
    // Scratch for sorting a run. Only as much of it is touched as the longest run needs.
    hm_vec3 *points;
    uint32_t *index;
    uint16_t *cells;
} builder;

/// Subtrees that have no parent yet.
typedef struct {
    size_t count;
    struct child {
        hm_aabb box;
        uint32_t first, count; ///< As in a node.
    } children[HM_KD_WIDTH];
} siblings;

static hm_aabb including(hm_aabb box, hm_aabb other) {
    return (hm_aabb){hm_min(other.min, box.min), hm_max(other.max, box.max)};
}

static const hm_aabb no_box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static hm_aabb write_node(const siblings *group, hm_kd_node *node) {
    hm_aabb all = no_box;
    for (size_t i = 0; i < HM_KD_WIDTH; i++) {
        struct child child = i < group->count ? group->children[i] : (struct child){no_box};
        for (int axis = 0; axis < 3; axis++) {
            node->low[axis][i] = hm_coordinate(child.box.min, axis);
            node->high[axis][i] = hm_coordinate(child.box.max, axis);
        }
        node->first[i] = child.first;
        node->count[i] = child.count;
        all = including(all, child.box);
    }
    return all;
}

static bool make_room(builder *build, size_t room) {
    hm_kd_node *nodes = hm_allocate_aligned(room * sizeof *nodes);
    if (!nodes)
        return false;
    if (build->tree->nodes)
        memcpy(nodes, build->tree->nodes, build->node_count * sizeof *nodes);
    free(build->tree->nodes);
    build->tree->nodes = nodes;
    build->node_room = room;
    return true;
}

/// Replaces the siblings by a new node, their parent.
static void adopt(builder *build, siblings *group) {
    if (build->node_count == build->node_room && !make_room(build, 2 * build->node_room)) {
        build->out_of_memory = true;
        build->node_count = 1; // The tree is lost, so its nodes can be written over.
    }
    uint32_t index = (uint32_t)build->node_count++;
    group->children[0] = (struct child){write_node(group, &build->tree->nodes[index]), index};
    group->count = 1;
}

/// Siblings gather until they are too many for a node, which leaves few nodes half empty.
static void join(builder *build, siblings *left, siblings *right) {
    bool too_many = left->count + right->count > HM_KD_WIDTH;
    if (too_many && left->count > 2)
        adopt(build, left);
    if (too_many && right->count > 2)
        adopt(build, right);
    for (size_t i = 0; i < right->count; i++)
        left->children[left->count++] = right->children[i];
}

static hm_point_run run_of(const hm_kdtree *tree, size_t first, size_t count) {
    const hm_columns *all = &tree->points;
    return (hm_point_run){{all->x + first, all->y + first, all->z + first, count},
                          tree->index + first};
}

static hm_aabb bounds_of(const hm_columns *points) {
    hm_aabb box = no_box;
    for (size_t i = 0; i < points->count; i++)
        box = including(box, (hm_aabb){hm_columns_get(points, i), hm_columns_get(points, i)});
    return box;
}

static void build_run(builder *build, size_t first, size_t count, bool crowded, siblings *group);

/// Builds on `span` cells of a grid, from `cell` on. The grid's points begin at `first`.
static void build_cells(builder *build, const hm_grid *grid, size_t first, size_t cell, size_t span,
                        siblings *group) {
    size_t start = grid->starts[cell], count = grid->starts[cell + span] - start;
    if (count <= build->leaf_size || span == 1) {
        bool crowded = count > grid->starts[grid->cell_count] / 2;
        build_run(build, first + start, count, crowded, group);
        return;
    }
    siblings right;
    build_cells(build, grid, first, cell, span / 2, group);
    build_cells(build, grid, first, cell + span / 2, span / 2, &right);
    join(build, group, &right);
}

static void split_by_grid(builder *build, const hm_vec3 *points, const uint32_t *index, hm_aabb box,
                          size_t first, size_t count, siblings *group) {
    hm_grid grid;
    hm_arrange_by_cell(points, index, box, build->cells, run_of(build->tree, first, count), &grid);
    build_cells(build, &grid, first, 0, grid.cell_count, group);
}

/// Near the middle, where the points before it make whole subtrees with every leaf and node full.
static size_t rank_to_split_at(size_t count, size_t leaf_size) {
    size_t subtree = leaf_size;
    while (subtree * HM_KD_WIDTH < count)
        subtree *= HM_KD_WIDTH;
    return (count + subtree - 1) / subtree / 2 * subtree;
}

static void split_by_rank(builder *build, hm_aabb box, size_t first, size_t count,
                          siblings *group) {
    size_t rank = rank_to_split_at(count, build->leaf_size);
    if (!hm_equal(box.min, box.max))
        hm_arrange_by_rank(run_of(build->tree, first, count),
                           hm_dominant_axis(hm_sub(box.max, box.min)), (ptrdiff_t)rank);
    siblings right;
    build_run(build, first, rank, false, group);
    build_run(build, first + rank, count - rank, false, &right);
    join(build, group, &right);
}

static void build_run(builder *build, size_t first, size_t count, bool crowded, siblings *group) {
    hm_point_run run = run_of(build->tree, first, count);
    hm_aabb box = bounds_of(&run.points);
    if (count <= build->leaf_size) {
        group->children[0] = (struct child){box, (uint32_t)first, (uint32_t)count};
        group->count = count > 0;
    } else if (crowded || build->by_rank_alone || !hm_grid_fits(box)) {
        split_by_rank(build, box, first, count, group);
    } else {
        for (size_t i = 0; i < count; i++)
            build->points[i] = hm_columns_get(&run.points, i);
        memcpy(build->index, run.index, count * sizeof *run.index);
        split_by_grid(build, build->points, build->index, box, first, count, group);
    }
}

/// The first grid takes the points straight from the input.
static hm_status build_root(builder *build, hm_points points) {
    hm_kdtree *tree = build->tree;
    hm_aabb box = no_box;
    bool finite = true;
    for (size_t i = 0; i < points.count; i++) {
        box = including(box, (hm_aabb){points.data[i], points.data[i]});
        finite &= hm_finite(points.data[i]);
    }
    if (!finite)
        return HM_INVALID;

    siblings group;
    if (!build->by_rank_alone && hm_grid_fits(box)) {
        split_by_grid(build, points.data, NULL, box, 0, points.count, &group);
    } else {
        for (uint32_t i = 0; i < points.count; i++) {
            hm_columns_set(&tree->points, i, points.data[i]);
            tree->index[i] = i;
        }
        build_run(build, 0, points.count, true, &group);
    }
    tree->bounds = write_node(&group, tree->nodes);
    hm_columns_pad(&tree->points);
    return build->out_of_memory ? HM_NO_MEMORY : HM_OK;
}

static hm_status build_tree(hm_points points, size_t leaf_size, bool by_rank_alone,
                            hm_kdtree *tree) {
    size_t count = points.count;
    builder build = {
        tree,
        leaf_size,
        by_rank_alone,
        .node_count = 1,
        .points = malloc(count * sizeof *build.points),
        .index = malloc(count * sizeof *build.index),
        .cells = hm_allocate_aligned(count * sizeof *build.cells),
    };
    tree->index = hm_allocate_aligned(count * sizeof *tree->index);
    bool has_memory = build.points && build.index && build.cells && tree->index &&
                      hm_columns_create(count, &tree->points) == HM_OK &&
                      make_room(&build, count / leaf_size / 2 + 2);
    hm_status status = has_memory ? build_root(&build, points) : HM_NO_MEMORY;
    free(build.points);
    free(build.index);
    free(build.cells);
    return status;
}

static hm_status create(hm_points points, size_t leaf_size, bool by_rank_alone, hm_kdtree **tree) {
    if (!hm_points_valid(points) || leaf_size == 0)
        return HM_INVALID;
    hm_kdtree *made = calloc(1, sizeof *made);
    hm_status status = made ? build_tree(points, leaf_size, by_rank_alone, made) : HM_NO_MEMORY;
    if (status == HM_OK)
        *tree = made;
    else
        hm_kdtree_free(made);
    return status;
}

hm_status hm_kdtree_create(hm_points points, size_t leaf_size, hm_kdtree **tree) {
    return create(points, leaf_size, false, tree);
}

hm_status hm_kd_create_full(hm_points points, size_t leaf_size, hm_kdtree **tree) {
    return create(points, leaf_size, true, tree);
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
    hm_status status = hm_kd_create_full(points, HM_MOST_LANES, &tree);
    if (status != HM_OK)
        return status;
    *ordered = malloc(points.count * sizeof **ordered);
    for (size_t i = 0; *ordered && i < points.count; i++)
        (*ordered)[i] = hm_columns_get(&tree->points, i);
    hm_kdtree_free(tree);
    return *ordered ? HM_OK : HM_NO_MEMORY;
}
