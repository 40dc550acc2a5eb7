/// The passes over all points that fits are made of.
#ifndef ALGORITHMS_BOUNDS_EXTENTS_KERNEL_H
#define ALGORITHMS_BOUNDS_EXTENTS_KERNEL_H

#include "algorithms/core/dispatch.h"

#include <hullmark/shapes.h>

/// Sums over the points, taken from some origin.
typedef struct {
    hm_vec3 sum;
    hm_vec3 squares;  ///< xx, yy, zz
    hm_vec3 products; ///< yz, zx, xy
} hm_moments;

HM_DECLARE_KERNEL(hm_aabb, hm_axis_extents, hm_points points);

HM_DECLARE_KERNEL(hm_moments, hm_moments_about, hm_points points, hm_vec3 origin);

/// The box of the points in the frame with this origin and these axes.
HM_DECLARE_KERNEL(hm_aabb, hm_frame_extents, hm_points points, hm_vec3 origin,
                  const hm_vec3 axes[3]);

/// Sets the slabs of a DOP whose k and origin are set.
HM_DECLARE_KERNEL(void, hm_slab_extents, hm_points points, hm_dop *dop);

#endif
