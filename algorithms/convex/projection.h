/// The point of a simplex that is nearest to the origin.
#ifndef ALGORITHMS_CONVEX_PROJECTION_H
#define ALGORITHMS_CONVEX_PROJECTION_H

#include <hullmark/core.h>

typedef struct {
    hm_vec3 nearest;
    double weights[4]; ///< Barycentric; zero for the points that play no part.
} hm_projection;

/// Takes 1 to 4 points. The answer is that of a simplex a few ulps away, so near contact its
/// direction may be far off.
hm_projection hm_project_quickly(const hm_vec3 *points, int count);

/// The same in quadruple precision, which keeps the direction right but takes far longer.
hm_projection hm_project_precisely(const hm_vec3 *points, int count);

#endif
