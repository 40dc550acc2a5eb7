#include "algorithms/points/arrange.h"

#include <hullmark/vector.h>

#include <string.h>

/// One axis of a grid.
typedef struct {
    double low, slices_per_length;
    size_t slice_count;
    uint16_t bits[HM_MOST_CELLS]; ///< What each slice gives to the number of a cell.
} ruler;

bool hm_grid_fits(hm_aabb box) {
    hm_vec3 sides = hm_sub(box.max, box.min);
    double longest = hm_coordinate(sides, hm_dominant_axis(sides));
    return longest > 1e-300 && longest < 1e300;
}

static void halve_slices(ruler *axis, size_t bit) {
    for (size_t slice = axis->slice_count; slice-- > 0;) {
        axis->bits[2 * slice + 1] = (uint16_t)(axis->bits[slice] | bit);
        axis->bits[2 * slice] = axis->bits[slice];
    }
    axis->slice_count *= 2;
}

static void lay_out(hm_aabb box, size_t cell_count, ruler rulers[3]) {
    double slice[3];
    for (int axis = 0; axis < 3; axis++) {
        rulers[axis].low = hm_coordinate(box.min, axis);
        rulers[axis].slices_per_length = 0;
        rulers[axis].slice_count = 1;
        rulers[axis].bits[0] = 0;
        slice[axis] = hm_coordinate(box.max, axis) - rulers[axis].low;
    }
    for (size_t bit = cell_count / 2; bit > 0; bit /= 2) {
        int axis = hm_dominant_axis((hm_vec3){slice[0], slice[1], slice[2]});
        halve_slices(&rulers[axis], bit);
        slice[axis] /= 2;
        // A shade less than 1, so that the far face falls in the last slice.
        rulers[axis].slices_per_length = (1 - 0x1p-40) / slice[axis];
    }
}

static inline uint16_t bits_at(const ruler *axis, double coordinate) {
    return axis->bits[(ptrdiff_t)((coordinate - axis->low) * axis->slices_per_length)];
}

void hm_arrange_by_cell(const hm_vec3 *points, const uint32_t *index, hm_aabb box, uint16_t *cells,
                        hm_point_run run, hm_grid *grid) {
    size_t count = run.points.count, cell_count = 2;
    while (cell_count < HM_MOST_CELLS && 4 * cell_count <= count)
        cell_count *= 2;
    ruler rulers[3];
    lay_out(box, cell_count, rulers);

    // A counting sort. Each cell's counter runs from its start to its end, the next one's start.
    uint32_t *counters = grid->starts + 1;
    grid->cell_count = cell_count;
    memset(grid->starts, 0, (cell_count + 1) * sizeof *grid->starts);
    for (size_t i = 0; i < count; i++) {
        cells[i] = bits_at(&rulers[0], points[i].x) | bits_at(&rulers[1], points[i].y) |
                   bits_at(&rulers[2], points[i].z);
        counters[cells[i]]++;
    }
    for (uint32_t cell = 0, start = 0; cell < cell_count; cell++) {
        uint32_t size = counters[cell];
        counters[cell] = start;
        start += size;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t place = counters[cells[i]]++;
        hm_columns_set(&run.points, place, points[i]);
        run.index[place] = index ? index[i] : i;
    }
}

static void swap(hm_point_run *run, size_t a, size_t b) {
    hm_vec3 point = hm_columns_get(&run->points, a);
    uint32_t index = run->index[a];
    hm_columns_set(&run->points, a, hm_columns_get(&run->points, b));
    run->index[a] = run->index[b];
    hm_columns_set(&run->points, b, point);
    run->index[b] = index;
}

/// Hoare's selection, with random pivots.
void hm_arrange_by_rank(hm_point_run run, int axis, ptrdiff_t rank) {
    const double *keys = axis == 0 ? run.points.x : axis == 1 ? run.points.y : run.points.z;
    uint64_t random = run.points.count;
    for (ptrdiff_t low = 0, high = (ptrdiff_t)run.points.count - 1; low < high;) {
        random = random * 6364136223846793005U + 1442695040888963407U;
        uint64_t offset = (random >> 32) * (uint64_t)(high - low + 1) >> 32;
        double pivot = keys[low + (ptrdiff_t)offset];
        ptrdiff_t left = low, right = high;
        while (left <= right) {
            while (keys[left] < pivot)
                left++;
            while (keys[right] > pivot)
                right--;
            if (left <= right)
                swap(&run, (size_t)left++, (size_t)right--);
        }
        low = right < rank ? left : low;
        high = rank < left ? right : high;
    }
}
