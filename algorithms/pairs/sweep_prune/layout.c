#include "algorithms/pairs/sweep_prune/columns.h"

#include <hullmark/vector.h>

enum { SAMPLES = 64 };

// For each entry, the aim is one vector of others to test, in a column that fits the cache.
#define CANDIDATES 3.0
#define LEAST_IN_COLUMN 64.0
#define MOST_IN_COLUMN 2048.0

typedef struct {
    double start, length; ///< Where the boxes begin, less a stray one at each end.
    double room;          ///< How many boxes of the mean size fit in that.
} spread;

static spread spread_of(const hm_aabb sample[SAMPLES], int axis, double most_room) {
    double lowest = INFINITY, low = INFINITY, high = -INFINITY, highest = -INFINITY;
    for (int i = 0; i < SAMPLES; i++) {
        double start = hm_coordinate(sample[i].min, axis);
        double raised = start > lowest ? start : lowest,
               lowered = start < highest ? start : highest;
        low = raised < low ? raised : low;
        high = lowered > high ? lowered : high;
        lowest = start < lowest ? start : lowest;
        highest = start > highest ? start : highest;
    }
    double length = (high - low) * (1 + 4.0 / SAMPLES), sum = 0;
    if (!(length > 1e-290 && length < 1e290))
        return (spread){isfinite(low) ? low : 0, 1, 0};
    for (int i = 0; i < SAMPLES; i++) {
        double size = hm_coordinate(hm_sub(sample[i].max, sample[i].min), axis);
        sum += size < length ? size : length;
    }
    return (spread){low - length * 2 / SAMPLES, length,
                    fmin(SAMPLES * length / fabs(sum), most_room)};
}

hm_layout hm_layout_for(hm_box_set set) {
    hm_aabb sample[SAMPLES];
    for (uint32_t i = 0; i < SAMPLES; i++) { // Steps of the golden ratio fall in step with nothing.
        size_t place = (i * 0x9E3779B9U) * (uint64_t)set.count >> 32;
        sample[i] = set.boxes[set.tags ? set.tags[place] & HM_TAG_INDEX : place];
    }
    double count = (double)set.count;
    spread spreads[3];
    for (int axis = 0; axis < 3; axis++)
        spreads[axis] = spread_of(sample, axis, count);
    int sweep = hm_dominant_axis((hm_vec3){spreads[0].room, spreads[1].room, spreads[2].room});
    int u = (sweep + 1) % 3, v = (sweep + 2) % 3;

    // A column under three boxes wide would copy most of them into its neighbours.
    double most_u = fmax(spreads[u].room / 3, 1), most_v = fmax(spreads[v].room / 3, 1);
    double columns =
        count / fmax(fmin(CANDIDATES * spreads[sweep].room, MOST_IN_COLUMN), LEAST_IN_COLUMN);
    double across_u = fmax(fmin(fmin(sqrt(columns * most_u / most_v), most_u), columns), 1);
    hm_layout layout = {.axes = {sweep, u, v}};
    layout.cells[sweep] = 1;
    layout.cells[u] = (int)(across_u + 0.5);
    layout.cells[v] = (int)(fmax(fmin(columns / layout.cells[u], most_v), 1) + 0.5);
    for (int axis = 0; axis < 3; axis++) {
        layout.origin[axis] = spreads[axis].start;
        layout.scale[axis] = layout.cells[axis] / spreads[axis].length;
    }
    return layout;
}

void hm_layout_coarsen(hm_layout *layout) {
    for (int axis = 0; axis < 3; axis++) {
        int cells = (layout->cells[axis] + 1) / 2;
        layout->scale[axis] *= (double)cells / layout->cells[axis];
        layout->cells[axis] = cells;
    }
}
