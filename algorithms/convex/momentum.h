/// Nesterov's momentum for GJK's search direction (Montaut and others 2024).
#ifndef ALGORITHMS_CONVEX_MOMENTUM_H
#define ALGORITHMS_CONVEX_MOMENTUM_H

#include <hullmark/vector.h>

/// The next direction, from the last one, the simplex's nearest point and the last support point.
/// Flat faces need the `normalized` form.
static inline hm_vec3 hm_with_momentum(hm_vec3 last, hm_vec3 nearest, hm_vec3 support, int step,
                                       bool normalized) {
    double kept = (step + 1.0) / (step + 3.0);
    hm_vec3 ahead = hm_add_scaled(hm_scale(nearest, kept), support, 1 - kept);
    return hm_add_scaled(hm_scale(normalized ? hm_normalize(last) : last, kept),
                         normalized ? hm_normalize(ahead) : ahead, 1 - kept);
}

#endif
