/// A kd-tree, split by the surface area heuristic (MacDonald and Booth 1990) over bins. Triangles
/// are clipped to their cells, so that a long one counts only where it really is.
#include "algorithms/mesh/ray/pieces.h"

#include <stdlib.h>

enum { BINS = 16, MOST_IN_LEAF = 2 };

#define STEP_COST 1.0 ///< In triangle tests.

typedef struct {
    hm_cell cell; ///< Its first child is below the plane.
    double at;
    int axis;
} node;

static double area_of(const hm_aabb *box) {
    hm_vec3 size = hm_sub(box->max, box->min);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

/// The bins span the pieces, so the outermost planes cut off empty space.
static void try_axis(hm_pieces pieces, const hm_aabb *box, int axis, node *best, double *least) {
    double low = INFINITY, high = -INFINITY;
    for (const hm_piece *piece = pieces.items; piece < pieces.items + pieces.count; piece++) {
        double from = hm_coordinate(piece->box.min, axis), to = hm_coordinate(piece->box.max, axis);
        low = from < low ? from : low;
        high = to > high ? to : high;
    }
    low -= 2 * HM_CELL_MARGIN;
    double width = (high + 2 * HM_CELL_MARGIN - low) / BINS, per_width = 1 / width;
    uint32_t starts[BINS + 1] = {0}, ends[BINS + 1] = {0};
    for (const hm_piece *piece = pieces.items; piece < pieces.items + pieces.count; piece++) {
        starts[(int)((hm_coordinate(piece->box.min, axis) - low) * per_width)]++;
        ends[(int)((hm_coordinate(piece->box.max, axis) - low) * per_width)]++;
    }
    double below = 0, above = (double)pieces.count;
    for (int i = 0; i <= BINS; below += starts[i], above -= ends[i], i++) {
        double at = low + i * width;
        if (at <= hm_coordinate(box->min, axis) || at >= hm_coordinate(box->max, axis))
            continue;
        hm_aabb halves[2];
        hm_box_halves(box, axis, at, halves);
        double cost = area_of(&halves[0]) * below + area_of(&halves[1]) * above;
        if (cost < *least) {
            *least = cost;
            *best = (node){.at = at, .axis = axis};
        }
    }
}

/// False if no plane is worth its step.
static bool choose_plane(hm_pieces pieces, const hm_aabb *box, node *best) {
    double as_leaf = ((double)pieces.count - STEP_COST) * area_of(box), least = as_leaf;
    for (int axis = 0; axis < 3; axis++)
        try_axis(pieces, box, axis, best, &least);
    return least < as_leaf;
}

static hm_status grow(hm_partition *tree, uint32_t index, const hm_aabb *box, hm_pieces pieces,
                      int levels) {
    node made = {0};
    bool worthwhile = levels > 0 && pieces.count > MOST_IN_LEAF && choose_plane(pieces, box, &made);
    hm_aabb halves[2];
    hm_box_halves(box, made.axis, made.at, halves);
    hm_pieces parts[2] = {0};
    hm_status status = HM_OK;
    for (int i = 0; worthwhile && status == HM_OK && i < 2; i++)
        status = hm_pieces_within(tree, pieces, &halves[i], &parts[i]);
    made.cell.count = HM_DIVIDED;
    if (status == HM_OK)
        status = worthwhile && hm_pieces_share(pieces.allowance, parts, 2)
                     ? hm_pool_add(&tree->nodes, 2, sizeof made, &made.cell.first)
                     : hm_pieces_list(tree, pieces, &made.cell);
    ((node *)tree->nodes.items)[index] = made;
    for (uint32_t i = 0; i < 2; i++) {
        if (status == HM_OK && made.cell.count == HM_DIVIDED)
            status = grow(tree, made.cell.first + i, &halves[i], parts[i], levels - 1);
        free(parts[i].items);
    }
    return status;
}

static hm_status divide(hm_partition *tree, hm_pieces all) {
    uint32_t root;
    hm_status status = hm_pool_add(&tree->nodes, 1, sizeof(node), &root);
    return status == HM_OK ? grow(tree, root, &tree->box, all, hm_most_levels(all)) : status;
}

static void visit(hm_walk *walk, const node *at, double enter, double leave) {
    const node *nodes = walk->partition->nodes.items;
    for (walk->nodes++; at->cell.count == HM_DIVIDED; walk->nodes++) {
        double crossing = hm_walk_crossing(walk, at->axis, at->at);
        bool rising = walk->inverse[at->axis] > 0;
        if (crossing > enter && crossing < leave) {
            visit(walk, &nodes[at->cell.first + !rising], enter, crossing);
            if (walk->reach <= crossing)
                return;
            enter = crossing;
        }
        at = &nodes[at->cell.first + (rising == (crossing <= enter))];
    }
    hm_walk_cell(walk, at->cell);
}

static void walk_cells(hm_walk *walk, double enter, double leave) {
    visit(walk, walk->partition->nodes.items, enter, leave);
}

const hm_partition_method hm_kdtree_method = {divide, walk_cells};

static hm_status prepare(hm_call *call, const hm_body *body, void **state) {
    (void)call;
    return hm_partition_prepare(body, HM_PARTITION_KDTREE, state);
}

const hm_ray_module hm_ray_kdtree = {
    .info = {HM_RAY_INFO, .name = "kdtree", .guarantee = HM_EXACT, .thread_safe = true,
             .summary = "a kd-tree, split by the surface area heuristic",
             .citation = "MacDonald and Booth 1990"},
    .prepare = prepare,
    .query = hm_partition_query,
    .release = hm_partition_release,
};
