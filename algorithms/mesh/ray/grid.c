/// A uniform grid, walked from cell to cell (Amanatides and Woo 1987). Its nodes are hm_cells.
#include "algorithms/mesh/ray/pieces.h"

#include <stdlib.h>

#define CELLS_A_TRIANGLE 4
#define LEAST_SIDE 0x1p-14

/// Sets the resolution for cells of about this side, and gives their number.
static double resolve(hm_partition *grid, double side) {
    double cells = 1;
    for (int axis = 0; axis < 3; axis++) {
        double length = hm_coordinate(hm_sub(grid->box.max, grid->box.min), axis);
        grid->resolution[axis] = (int)fmax(round(length / side), 1);
        cells *= grid->resolution[axis];
    }
    return cells;
}

static double side_on(const hm_partition *grid, int axis) {
    return hm_coordinate(hm_sub(grid->box.max, grid->box.min), axis) / grid->resolution[axis];
}

static double border_at(const hm_partition *grid, int axis, int place) {
    return hm_coordinate(grid->box.min, axis) + place * side_on(grid, axis);
}

static int place_of(const hm_partition *grid, int axis, double at) {
    int place = (int)((at - hm_coordinate(grid->box.min, axis)) / side_on(grid, axis));
    return place < 0 ? 0 : place < grid->resolution[axis] ? place : grid->resolution[axis] - 1;
}

static size_t index_of(const hm_partition *grid, const int place[3]) {
    size_t row = (size_t)place[2] * (size_t)grid->resolution[1] + (size_t)place[1];
    return row * (size_t)grid->resolution[0] + (size_t)place[0];
}

typedef struct {
    uint32_t cell, triangle;
} entry;

/// Slices a triangle across each axis from this one on, and so finds just the cells that it meets.
static hm_status slice(const hm_partition *grid, const hm_convex_polygon *polygon, int axis,
                       int place[3], uint32_t triangle, hm_pool *entries) {
    if (polygon->count == 0)
        return HM_OK;
    if (axis == 3) {
        uint32_t added;
        hm_status status = hm_pool_add(entries, 1, sizeof(entry), &added);
        if (status == HM_OK)
            ((entry *)entries->items)[added] = (entry){(uint32_t)index_of(grid, place), triangle};
        return status;
    }
    hm_aabb box = hm_polygon_bounds(polygon);
    hm_vec3 up = {axis == 0, axis == 1, axis == 2};
    int first = place_of(grid, axis, hm_dot(box.min, up) - HM_CELL_MARGIN);
    int last = place_of(grid, axis, hm_dot(box.max, up) + HM_CELL_MARGIN);
    hm_status status = HM_OK;
    for (place[axis] = first; status == HM_OK && place[axis] <= last; place[axis]++) {
        hm_convex_polygon part = *polygon;
        hm_divider below = hm_divider_flipped((hm_divider){up, border_at(grid, axis, place[axis])});
        hm_divider above = {up, border_at(grid, axis, place[axis] + 1)};
        hm_polygon_clip(&part, &below, HM_CELL_MARGIN);
        hm_polygon_clip(&part, &above, HM_CELL_MARGIN);
        status = slice(grid, &part, axis + 1, place, triangle, entries);
    }
    return status;
}

/// HM_GAVE_UP once they pass the allowance.
static hm_status find_entries(const hm_partition *grid, hm_pieces all, hm_pool *entries) {
    entries->count = 0;
    hm_status status = HM_OK;
    for (uint32_t i = 0; status == HM_OK && i < all.count; i++) {
        hm_convex_polygon triangle;
        hm_whole_triangle(grid, i, &triangle);
        status = slice(grid, &triangle, 0, (int[3]){0}, i, entries);
        if ((double)entries->count > all.allowance)
            return HM_GAVE_UP;
    }
    return status;
}

/// A counting sort, by cell.
static hm_status list_entries(hm_partition *grid, size_t cell_count, const entry *entries,
                              size_t count) {
    uint32_t end;
    if (hm_pool_add(&grid->nodes, cell_count, sizeof(hm_cell), &end) != HM_OK ||
        hm_pool_add(&grid->listed, count, sizeof(uint32_t), &end) != HM_OK)
        return HM_NO_MEMORY;
    hm_cell *cells = grid->nodes.items;
    uint32_t *listed = grid->listed.items;
    for (size_t i = 0; i < count; i++)
        cells[entries[i].cell].count++;
    for (size_t i = 0; i < cell_count; i++)
        cells[i].first = end += cells[i].count;
    for (size_t i = 0; i < count; i++)
        listed[--cells[entries[i].cell].first] = entries[i].triangle;
    return HM_OK;
}

/// Long or heaped triangles get a coarser grid. One of a single cell is always within the
/// allowance.
static hm_status divide(hm_partition *grid, hm_pieces all) {
    double side = 1;
    while (side > LEAST_SIDE && resolve(grid, side) < CELLS_A_TRIANGLE * (double)all.count)
        side *= 0.95;
    hm_pool entries = {0};
    size_t cell_count;
    hm_status status;
    do {
        cell_count = (size_t)resolve(grid, side);
        status = find_entries(grid, all, &entries);
        side *= 2;
    } while (status == HM_GAVE_UP);
    if (status == HM_OK)
        status = list_entries(grid, cell_count, entries.items, entries.count);
    free(entries.items);
    return status;
}

static void walk_cells(hm_walk *walk, double enter, double leave) {
    const hm_partition *grid = walk->partition;
    const hm_cell *cells = grid->nodes.items;
    int place[3], step[3];
    double next[3],
        stride[3]; // Where on the course the next border is, and how far apart they are.
    for (int axis = 0; axis < 3; axis++) {
        bool rising = walk->inverse[axis] > 0;
        place[axis] =
            place_of(grid, axis, walk->course.middle[axis] + enter * walk->course.direction[axis]);
        step[axis] = rising ? 1 : -1;
        next[axis] = hm_walk_crossing(walk, axis, border_at(grid, axis, place[axis] + rising));
        stride[axis] = side_on(grid, axis) * fabs(walk->inverse[axis]);
    }
    for (;;) {
        walk->nodes++;
        hm_cell cell = cells[index_of(grid, place)];
        if (cell.count > 0)
            hm_walk_cell(walk, cell);
        int axis = next[1] < next[0];
        axis = next[2] < next[axis] ? 2 : axis;
        place[axis] += step[axis];
        if (next[axis] >= walk->reach || next[axis] >= leave || place[axis] < 0 ||
            place[axis] == grid->resolution[axis])
            return;
        next[axis] += stride[axis];
    }
}

const hm_partition_method hm_grid_method = {divide, walk_cells};

static hm_status prepare(hm_call *call, const hm_body *body, void **state) {
    (void)call;
    return hm_partition_prepare(body, HM_PARTITION_GRID, state);
}

const hm_ray_module hm_ray_grid = {
    .info = {HM_RAY_INFO, .name = "grid", .guarantee = HM_EXACT, .thread_safe = true,
             .summary = "a uniform grid, walked from cell to cell",
             .citation = "Amanatides and Woo 1987"},
    .prepare = prepare,
    .query = hm_partition_query,
    .release = hm_partition_release,
};
