/// Whether two triangles meet, by separating axes. They may have collapsed to segments or points.
#ifndef HARNESS_ORACLE_CROSSING_H
#define HARNESS_ORACLE_CROSSING_H

#include <hullmark/core.h>

/// Whether they share a point. In GMP wherever floating point cannot tell.
bool hm_oracle_triangles_meet(const hm_vec3 a[3], const hm_vec3 b[3]);

/// The same, always in GMP.
bool hm_oracle_triangles_meet_slowly(const hm_vec3 a[3], const hm_vec3 b[3]);

/// For triangles that meet, the shortest move that parts them, to rounding. Those that lie exactly
/// in one plane must move within it.
double hm_oracle_crossing_depth(const hm_vec3 a[3], const hm_vec3 b[3]);

#endif
