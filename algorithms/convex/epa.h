#ifndef ALGORITHMS_CONVEX_EPA_H
#define ALGORITHMS_CONVEX_EPA_H

#include "algorithms/convex/difference.h"

/// GJK from the simplex, which it leaves for a warm start; then, if the shapes overlap, EPA.
hm_status hm_signed_gap(const hm_difference *shapes, hm_simplex *simplex, hm_gap *gap);

#endif
