/// The first contact of two moving bodies, by the volumes that they sweep.
#ifndef HARNESS_ORACLE_SWEEP_H
#define HARNESS_ORACLE_SWEEP_H

#include "harness/oracle/hull.h"
#include "harness/oracle/movement.h"

#include <hullmark/modules/distance.h>

/// A body, as offsets from its pivot.
typedef struct {
    hm_body body;
    double radius;
    double grain;           ///< The mean length of an edge.
    hm_oracle_hull hull;    ///< Made when first needed,
    hm_oracle_set *surface; ///< as is this.
} hm_swept_body;

/// Borrows the triangles.
hm_swept_body hm_swept_body_of(const hm_body *body, hm_vec3 pivot);

void hm_swept_body_free(hm_swept_body *swept);

hm_oracle_hull *hm_swept_hull(hm_swept_body *swept);

const hm_oracle_set *hm_swept_surface(hm_swept_body *swept);

/// No point of one body is faster than this, relative to any of the other.
double hm_oracle_sweep_speed(const hm_swept_body bodies[2], const hm_movement movements[2]);

typedef struct {
    double clear_until; ///< The bodies are proven apart before this time.
    bool contact;       ///< They touch then. If not, and it is under 1, the effort ran out.
    size_t effort;      ///< In units of about one test of two small convex shapes.
} hm_oracle_sweep;

/// Between hulls or surfaces.
hm_oracle_sweep hm_oracle_first_contact(hm_swept_body bodies[2], const hm_movement movements[2],
                                        hm_measures measures, size_t most_effort);

#endif
