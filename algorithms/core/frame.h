#ifndef ALGORITHMS_CORE_FRAME_H
#define ALGORITHMS_CORE_FRAME_H

#include <hullmark/vector.h>

/// A right-handed orthonormal frame whose last axis is the unit vector `z` (Duff and others 2017).
static inline void hm_frame_about(hm_vec3 z, hm_vec3 axes[3]) {
    double sign = copysign(1, z.z), a = -1 / (sign + z.z), b = z.x * z.y * a;
    axes[0] = (hm_vec3){1 + sign * z.x * z.x * a, sign * b, -sign * z.x};
    axes[1] = (hm_vec3){b, sign + z.y * z.y * a, -z.y};
    axes[2] = z;
}

#endif
