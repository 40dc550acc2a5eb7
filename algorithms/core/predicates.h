/// Yes-or-no questions whose answers rounding cannot change.
#ifndef ALGORITHMS_CORE_PREDICATES_H
#define ALGORITHMS_CORE_PREDICATES_H

#include <hullmark/core.h>

/// The sign of ((b - a) x (c - a)) . (d - a): 1 if `d` is on the side from which a, b, c turn
/// counter-clockwise, 0 if the four are coplanar. Exact for all finite doubles.
int hm_orientation(hm_vec3 a, hm_vec3 b, hm_vec3 c, hm_vec3 d);

/// ((b - a) x (c - a)) . (d - a) itself, with its exact sign and a relative error under 2^-51. A
/// long double has the range for any product of three doubles.
long double hm_height(hm_vec3 a, hm_vec3 b, hm_vec3 c, hm_vec3 d);

/// ((b - a) x (c - a)) . direction, just as precisely.
long double hm_flux(hm_vec3 a, hm_vec3 b, hm_vec3 c, hm_vec3 direction);

#endif
