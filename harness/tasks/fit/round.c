#include "harness/tasks/fit/round.h"

#include <hullmark/vector.h>

bool hm_check_measures(hm_vec3 center, const double *lengths, size_t count, hm_error *why) {
    bool finite = hm_finite(center);
    for (size_t i = 0; i < count; i++) {
        finite = finite && isfinite(lengths[i]);
        if (lengths[i] < 0)
            return HM_REJECT(why, "the shape has a negative radius or length");
    }
    return finite || HM_REJECT(why, "the shape has a number that is not finite, or was never set");
}

bool hm_check_snug(const hm_shape *shape, hm_clearance *clearance, const hm_fit_truth *truth,
                   hm_error *why) {
    hm_points vertices = hm_oracle_vertices(truth->hull);
    double beyond = -INFINITY;
    for (size_t i = 0; i < vertices.count && !isnan(beyond); i++) {
        double own = clearance(shape, vertices.data[i]);
        beyond = own <= beyond ? beyond : own;
    }
    if (fabs(beyond) <= truth->tolerance)
        return true;
    return HM_REJECT(why, "%s by %.3g, where %.1g is allowed",
                     beyond > 0 ? "too small: a point sticks out"
                                : "too large: it clears every point",
                     fabs(beyond), truth->tolerance);
}
