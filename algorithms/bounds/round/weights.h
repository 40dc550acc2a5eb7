/// The dual of the least ellipsoid: weights on the points that make their covariance largest.
#ifndef ALGORITHMS_BOUNDS_ROUND_WEIGHTS_H
#define ALGORITHMS_BOUNDS_ROUND_WEIGHTS_H

#include "algorithms/bounds/round/farthest_kernel.h"

enum { HM_MOST_WEIGHTED = 32 };

typedef struct {
    int dimension; ///< 0 to 3. The points span that many axes, and are 0 on the others.
    int count;
    hm_vec3 points[HM_MOST_WEIGHTED];
    double weights[HM_MOST_WEIGHTED]; ///< Positive.
} hm_weighted;

/// Sets the weights, so that no point's squared gauge passes the dimension by more than `slack`.
hm_status hm_weights_solve(hm_weighted *set, double slack);

/// Measures in standard deviations from the weighted mean. Its rows form a lower triangle. No
/// ellipsoid around the points is smaller than the one where its square is the dimension.
hm_gauge hm_weights_gauge(const hm_weighted *set);

#endif
