/// Branch and bound over all orientations. Each round halves the cells, and drops those in which
/// no box can beat the best so far. When none is left, that box is proven least within TOLERANCE.
#include "algorithms/bounds/obb/search.h"

#include "algorithms/bounds/obb/along.h"
#include "algorithms/bounds/obb/cells_kernel.h"
#include "algorithms/core/work.h"
#include "algorithms/hull/polytope.h"

#include <gsl/gsl_statistics_double.h>

#include <stdlib.h>

#define TOLERANCE 1e-6

enum { MOST_ROUNDS = 400, ROUNDS_TO_SETTLE = 9, MOST_CELLS = 16384 };

typedef struct {
    hm_skeleton hull;
    double least_width, least_volume; ///< No box has less.
    double tolerance;                 ///< More than TOLERANCE if rounding blurs the least width.
    hm_grip best;
    hm_cell *cells; ///< Room for 2 MOST_CELLS, then for as many doubles.
    size_t count;
    hm_work *work;
} search;

/// The volume is at most any width times the shadow along it, and that at most half the surface.
static double least_width_of(const hm_polytope *hull, double volume) {
    double twice_area = 0;
    for (size_t i = 0; i < hull->triangle_count; i++) {
        const uint32_t *corner = hull->triangles[i].corner;
        hm_vec3 a = hull->vertices[corner[0]];
        twice_area += hm_length(
            hm_cross(hm_sub(hull->vertices[corner[1]], a), hm_sub(hull->vertices[corner[2]], a)));
    }
    return 4 * volume / twice_area;
}

/// A climb can stop short, so a box is measured on every vertex before it is believed.
static void consider(search *state, hm_grip grip) {
    hm_grip_settle(&state->hull, &grip);
    if (grip.volume >= state->best.volume)
        return;
    hm_obb box = hm_obb_along(state->hull.vertices, (hm_vec3){0, 0, 0}, grip.axes);
    double measured = 8 * box.half_extents[0] * box.half_extents[1] * box.half_extents[2];
    // A smaller difference is rounding, which varies with the vector width.
    if (measured > grip.volume * (1 + state->tolerance / 4))
        grip.volume = measured;
    if (grip.volume < state->best.volume)
        state->best = grip;
}

static bool is_hopeless(const search *state, double bound) {
    return bound * (1 + state->tolerance) >= state->best.volume;
}

static void drop_hopeless(search *state) {
    HM_DISPATCH(hm_bound_cells)(state->cells, state->count, &state->hull, state->least_width);
    size_t kept = 0;
    for (size_t i = 0; i < state->count; i++) {
        state->cells[kept] = state->cells[i];
        kept += !is_hopeless(state, state->cells[i].bound);
    }
    state->count = kept;
}

/// Finds the box at each cell's centre, and returns the smallest.
static hm_grip measure_centers(search *state) {
    hm_grip smallest = {.volume = INFINITY};
    for (hm_cell *cell = state->cells; cell < state->cells + state->count; cell++) {
        hm_grip grip = {.contacts = cell->contacts};
        hm_turned_axes(cell->center, grip.axes);
        hm_grip_close(&state->hull, &grip);
        cell->contacts = grip.contacts;
        cell->volume = grip.volume;
        if (grip.volume < smallest.volume)
            smallest = grip;
    }
    HM_COUNT_WORK(state->work, nodes, state->count);
    return smallest;
}

/// Around a body that is nearly a ball, all boxes are nearly equal and few cells are hopeless.
/// Then only those with the smallest boxes stay, and the proof is lost.
static void thin_out(search *state) {
    double *volumes = (double *)(state->cells + 2 * MOST_CELLS);
    for (size_t i = 0; i < state->count; i++)
        volumes[i] = state->cells[i].volume;
    double largest = gsl_stats_select(volumes, 1, state->count, MOST_CELLS / 4);
    size_t kept = 0;
    for (size_t i = 0; i < state->count; i++)
        if (state->cells[i].volume < largest)
            state->cells[kept++] = state->cells[i];
    state->count = kept;
}

static void halve_cells(search *state) {
    for (size_t i = state->count; i-- > 0;) {
        hm_cell cell = state->cells[i];
        hm_vec3 across = {cell.cut == 0, cell.cut == 1, cell.cut == 2};
        hm_vec3 step = hm_scale(hm_multiply(cell.half, across), 0.5);
        hm_vec3 half = hm_sub(cell.half, step);
        state->cells[2 * i] = (hm_cell){hm_sub(cell.center, step), half, cell.contacts};
        state->cells[2 * i + 1] = (hm_cell){hm_add(cell.center, step), half, cell.contacts};
    }
    state->count *= 2;
}

/// A box looks the same after 24 rotations, and one of those always lies in this cell.
static hm_cell all_orientations(hm_points vertices) {
    hm_cell all = {.half = {M_SQRT2 - 1, M_SQRT2 - 1, M_SQRT2 - 1}};
    for (int i = 0; i < 3; i++) {
        hm_vec3 up = hm_pose_identity().rotation[i];
        all.contacts.high[i] = (uint32_t)hm_farthest_along(vertices, up);
        all.contacts.low[i] = (uint32_t)hm_farthest_along(vertices, hm_scale(up, -1));
    }
    return all;
}

static void run(search *state) {
    state->cells[state->count++] = all_orientations(state->hull.vertices);
    for (int round = 0; round < MOST_ROUNDS && state->count > 0; round++) {
        HM_COUNT_WORK(state->work, iterations, 1);
        hm_grip smallest = measure_centers(state);
        if (smallest.volume < state->best.volume || round % ROUNDS_TO_SETTLE == 0)
            consider(state, smallest);
        if (is_hopeless(state, state->least_volume))
            return;
        drop_hopeless(state);
        if (state->count > MOST_CELLS)
            thin_out(state);
        halve_cells(state);
        drop_hopeless(state); // A parent's contacts often rule out one half, with no climbing.
    }
}

hm_status hm_search_orientations(const hm_polytope *hull, hm_vec3 axes[3], hm_work *work) {
    search state = {.least_volume = hm_polytope_volume(hull),
                    .best = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, .volume = INFINITY},
                    .work = work};
    state.least_width = least_width_of(hull, state.least_volume);
    hm_aabb box = hm_polytope_bounds(hull);
    double rounding = 0x1p-50 * hm_length(hm_sub(box.max, box.min));
    state.tolerance = fmax(TOLERANCE, rounding / state.least_width);
    state.cells = malloc(2 * MOST_CELLS * (sizeof(hm_cell) + sizeof(double)));
    hm_status status = state.cells ? hm_skeleton_create(hull, &state.hull) : HM_NO_MEMORY;
    if (status == HM_OK) {
        run(&state);
        for (int i = 0; i < 3; i++)
            axes[i] = state.best.axes[i];
    }
    hm_skeleton_free(&state.hull);
    free(state.cells);
    return status;
}
