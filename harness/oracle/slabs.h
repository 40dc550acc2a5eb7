/// The slabs between two hulls. One that both hulls reach into has a negative width, and the widest
/// of all is the signed distance.
#ifndef HARNESS_ORACLE_SLABS_H
#define HARNESS_ORACLE_SLABS_H

#include "harness/oracle/hull.h"

typedef struct {
    const hm_oracle_hull *a, *b;
    const hm_pose *pose; ///< Places B in A's frame.
} hm_posed_hulls;

/// Along a unit normal from A to B.
double hm_oracle_slab(const hm_posed_hulls *hulls, hm_vec3 normal);

/// The widest of all, from the hull of every difference of two vertices.
double hm_oracle_widest_slab(const hm_posed_hulls *hulls);

/// The widest along a few hundred fixed normals, for hulls too large for that.
double hm_oracle_wide_slab(const hm_posed_hulls *hulls);

#endif
