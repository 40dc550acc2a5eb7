/// Cutting a polygon into triangles.
#ifndef DATASETS_FORMATS_POLYGON_H
#define DATASETS_FORMATS_POLYGON_H

#include <hullmark/core.h>

/// Enough steps for a concave face of some 20,000 corners, and over in seconds.
#define HM_POLYGON_BUDGET 600000000

/// Takes a polygon as the `count` triangles of a fan, and where that would not cover it, puts as
/// many others in their place. It is HM_GAVE_UP once it has spent the budget of steps.
hm_status hm_polygon_cut(const hm_vec3 *points, hm_triangle *fan, uint32_t count, int64_t *budget);

#endif
