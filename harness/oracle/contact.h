/// Whether two bodies truly touch.
#ifndef HARNESS_ORACLE_CONTACT_H
#define HARNESS_ORACLE_CONTACT_H

#include "harness/oracle/hull.h"

/// A gap below this share of the larger body's size is the oracle's own rounding: a contact.
#define HM_ORACLE_CONTACT 0x1p-48

typedef struct {
    hm_body surface; ///< Its triangles; for a bare cloud, its hull's.
    hm_oracle_set *set;
    hm_aabb box;
    hm_vec3 middle;
    double size;
    const hm_oracle_hull *solid; ///< NULL if it is hollow.
    hm_vec3 *landmarks;          ///< A point on each connected piece of the surface.
    size_t landmark_count;
} hm_oracle_body;

/// Without its `hull`, a body must have triangles, and is hollow. With it, a body that is its own
/// hull is solid: a closed convex mesh, or a bare cloud, which stands for its hull. Borrows both.
hm_oracle_body hm_oracle_body_of(const hm_body *body, const hm_oracle_hull *hull);

void hm_oracle_body_free(hm_oracle_body *body);

/// Whether their surfaces meet, or a piece of one is inside the other and that one is solid.
/// The pose places B in A's frame.
bool hm_oracle_touch(const hm_oracle_body *a, const hm_oracle_body *b, const hm_pose *pose);

#endif
