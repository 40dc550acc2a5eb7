/// Oracles are slow and plain, and share nothing with the modules but vector arithmetic.
/// This is their one exact predicate.
#ifndef HARNESS_ORACLE_EXACT_H
#define HARNESS_ORACLE_EXACT_H

#include <hullmark/core.h>

/// 1 if `point` is on the side from which a, b, c turn counter-clockwise, -1 on the other, and 0
/// in their plane. In GMP rationals wherever doubles cannot tell.
int hm_oracle_side(hm_vec3 a, hm_vec3 b, hm_vec3 c, hm_vec3 point);

/// The same, always in rationals.
int hm_oracle_side_slowly(hm_vec3 a, hm_vec3 b, hm_vec3 c, hm_vec3 point);

#endif
