/// Seeded input for the oracles.
#ifndef TESTS_HARNESS_BODIES_H
#define TESTS_HARNESS_BODIES_H

#include "common/memory.h"
#include "common/random.h"
#include "tests/support/check.h"

#include <hullmark/vector.h>

/// The sizes and places at which every answer must hold.
static const struct placement {
    double scale, offset;
} placements[] = {{1, 0}, {0x1p-30, 0}, {0x1p57, 0}, {1, 5e6}};

static inline hm_vec3 placed(hm_vec3 point, struct placement place) {
    return hm_add_scaled((hm_vec3){place.offset, place.offset, 0}, point, place.scale);
}

/// Whole coordinates below `side`, so that ties and shared planes are common.
static inline hm_vec3 on_lattice(gsl_rng *random, unsigned side) {
    double x = (double)gsl_rng_uniform_int(random, side);
    double y = (double)gsl_rng_uniform_int(random, side);
    return (hm_vec3){x, y, (double)gsl_rng_uniform_int(random, side)};
}

static inline hm_pose random_pose(gsl_rng *random, double reach) {
    hm_pose pose = {.translation = hm_scale(hm_random_in_ball(random), reach)};
    hm_random_rotation(random, pose.rotation);
    return pose;
}

#endif
