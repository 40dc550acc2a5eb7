/// The polytope that stands for the unit sphere in the meshes of round shapes.
#ifndef ALGORITHMS_SHAPES_GLOBE_H
#define ALGORITHMS_SHAPES_GLOBE_H

#include <hullmark/shapes.h>

enum { HM_MERIDIANS = 24 };

/// A corner, in the plane z = 0, of the polygon whose HM_MERIDIANS sides touch the unit circle.
hm_vec3 hm_circle_corner(int i);

/// The polytope around the points center + x spans[0] + y spans[1] + z spans[2] of the unit sphere,
/// with its halves pulled apart by `stretch` each way.
hm_status hm_globe_mesh(hm_vec3 center, const hm_vec3 spans[3], hm_vec3 stretch, hm_polytope *mesh);

#endif
