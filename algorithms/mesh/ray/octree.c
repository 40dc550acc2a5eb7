/// An octree of cubes, walked from the top by where the ray crosses their middle planes (Revelles,
/// Urena and Lastra 2000). Its nodes are hm_cells, and an octant's number has a bit for each axis.
#include "algorithms/mesh/ray/pieces.h"

#include <stdlib.h>

enum { MOST_IN_LEAF = 10, MOST_DEPTH = 20 };

typedef struct {
    hm_vec3 center;
    double half;
} cube;

static const cube root = {{0, 0, 0}, 0.5 + HM_CELL_MARGIN};

static cube octant_of(const cube *whole, int octant) {
    hm_vec3 corner = {(octant & 1) - 0.5, (octant >> 1 & 1) - 0.5, (octant >> 2) - 0.5};
    return (cube){hm_add_scaled(whole->center, corner, whole->half), whole->half / 2};
}

static hm_aabb box_of(cube space) {
    hm_vec3 half = {space.half, space.half, space.half};
    return (hm_aabb){hm_sub(space.center, half), hm_add(space.center, half)};
}

static hm_status grow(hm_partition *tree, uint32_t node, cube space, hm_pieces pieces, int depth) {
    hm_pieces parts[8] = {0};
    hm_status status = HM_OK;
    bool crowded = pieces.count > MOST_IN_LEAF && depth < MOST_DEPTH;
    for (int i = 0; crowded && status == HM_OK && i < 8; i++) {
        hm_aabb box = box_of(octant_of(&space, i));
        status = hm_pieces_within(tree, pieces, &box, &parts[i]);
    }
    hm_cell cell = {.count = HM_DIVIDED};
    if (status == HM_OK)
        status = crowded && hm_pieces_share(pieces.allowance, parts, 8)
                     ? hm_pool_add(&tree->nodes, 8, sizeof cell, &cell.first)
                     : hm_pieces_list(tree, pieces, &cell);
    ((hm_cell *)tree->nodes.items)[node] = cell;
    for (int i = 0; i < 8; i++) {
        if (status == HM_OK && cell.count == HM_DIVIDED)
            status =
                grow(tree, cell.first + (uint32_t)i, octant_of(&space, i), parts[i], depth + 1);
        free(parts[i].items);
    }
    return status;
}

static hm_status divide(hm_partition *tree, hm_pieces all) {
    uint32_t node;
    hm_status status = hm_pool_add(&tree->nodes, 1, sizeof(hm_cell), &node);
    return status == HM_OK ? grow(tree, node, root, all, 0) : status;
}

static void visit(hm_walk *walk, hm_cell cell, const cube *space, double enter, double leave) {
    walk->nodes++;
    if (cell.count != HM_DIVIDED) {
        hm_walk_cell(walk, cell);
        return;
    }
    const hm_cell *children = (const hm_cell *)walk->partition->nodes.items + cell.first;
    double ahead[3]; // Where the middle planes are that the ray has yet to cross.
    int octant = 0;
    for (int axis = 0; axis < 3; axis++) {
        double crossing = hm_walk_crossing(walk, axis, hm_coordinate(space->center, axis));
        octant |= ((crossing <= enter) == (walk->inverse[axis] > 0)) << axis;
        ahead[axis] = crossing <= enter ? INFINITY : crossing;
    }
    for (;;) {
        int axis = ahead[1] < ahead[0];
        axis = ahead[2] < ahead[axis] ? 2 : axis;
        double next = ahead[axis];
        if (children[octant].count > 0) {
            cube child = octant_of(space, octant);
            visit(walk, children[octant], &child, enter, next < leave ? next : leave);
        }
        if (next >= leave || next >= walk->reach)
            return;
        enter = next;
        ahead[axis] = INFINITY;
        octant ^= 1 << axis;
    }
}

static void walk_cells(hm_walk *walk, double enter, double leave) {
    visit(walk, *(const hm_cell *)walk->partition->nodes.items, &root, enter, leave);
}

const hm_partition_method hm_octree_method = {divide, walk_cells};

static hm_status prepare(hm_call *call, const hm_body *body, void **state) {
    (void)call;
    return hm_partition_prepare(body, HM_PARTITION_OCTREE, state);
}

const hm_ray_module hm_ray_octree = {
    .info = {HM_RAY_INFO, .name = "octree", .guarantee = HM_EXACT, .thread_safe = true,
             .summary = "an octree of cubes, walked from the top",
             .citation = "Revelles, Urena and Lastra 2000"},
    .prepare = prepare,
    .query = hm_partition_query,
    .release = hm_partition_release,
};
