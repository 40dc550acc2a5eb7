/// Distances between triangles, which may have collapsed to segments or points.
#ifndef HARNESS_ORACLE_TRIANGLES_H
#define HARNESS_ORACLE_TRIANGLES_H

#include <hullmark/core.h>

double hm_oracle_triangle_distance(const hm_vec3 a[3], const hm_vec3 b[3]);

#endif
