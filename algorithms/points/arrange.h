/// The two ways in which a kd-tree's builder puts a run of points in order.
#ifndef ALGORITHMS_POINTS_ARRANGE_H
#define ALGORITHMS_POINTS_ARRANGE_H

#include "algorithms/core/points.h"

#include <hullmark/shapes.h>

/// A stretch of a tree's points, with where each was in the input.
typedef struct {
    hm_columns points;
    uint32_t *index;
} hm_point_run;

enum { HM_MOST_CELLS = 1024 };

/// A box halved over and over, each time across the longest side. The bits of a cell's number say
/// which half it is in, the first cut in the highest.
typedef struct {
    size_t cell_count;
    uint32_t starts[HM_MOST_CELLS + 1]; ///< Where each cell's points begin, and the last one's end.
} hm_grid;

/// Whether the box is neither too small nor too large for the arithmetic of a grid.
bool hm_grid_fits(hm_aabb box);

/// Deals points, which the box holds, into the run by cell. `index` is theirs, or NULL if they are
/// the input itself. `cells` is scratch, with room for each point.
void hm_arrange_by_cell(const hm_vec3 *points, const uint32_t *index, hm_aabb box, uint16_t *cells,
                        hm_point_run run, hm_grid *grid);

/// Afterwards no point before `rank` lies beyond any from it on, along the axis.
void hm_arrange_by_rank(hm_point_run run, int axis, ptrdiff_t rank);

#endif
