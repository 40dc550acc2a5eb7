#include "algorithms/hull/sift_kernel.h"

#include "algorithms/core/lanes.h"

typedef int32_t lane_indices __attribute__((vector_size(4 * HM_LANES)));

/// Anything off the grid, NaN included, lands in the border.
HM_INLINE lane_indices cells_of(hm_lanes offset, double scale, double cells) {
    hm_lanes position = lanes_multiply_add(offset, lanes_splat(scale * cells), lanes_splat(1));
    position = lanes_min(lanes_max(position, lanes_splat(0)), lanes_splat(cells + 1));
    return __builtin_convertvector(position, lane_indices);
}

size_t HM_KERNEL(hm_sift)(const hm_column_grid *grid, hm_points points, uint32_t *kept) {
    const hm_column_grid g = *grid;
    size_t count = 0, i = 0;
    for (; i + HM_LANES <= points.count; i += HM_LANES) {
        hm_lanes3 p = lanes_sub3(lanes_load_points(points.data + i), lanes_splat3(g.origin));
        lane_indices cell =
            cells_of(p.y, g.scale.y, g.cells) * (g.cells + 2) + cells_of(p.x, g.scale.x, g.cells);
        hm_lanes low = {0}, high = {0}, z = p.z * g.scale.z;
        for (int lane = 0; lane < HM_LANES; lane++) {
            low[lane] = g.spans[cell[lane]].low;
            high[lane] = g.spans[cell[lane]].high;
        }
        unsigned outside = ~(lanes_below(low, z) & lanes_below(z, high));
        for (unsigned lane = 0; lane < HM_LANES; lane++) {
            kept[count] = (uint32_t)i + lane;
            count += outside >> lane & 1;
        }
    }
    for (; i < points.count; i++)
        kept[count++] = (uint32_t)i;
    return count;
}
