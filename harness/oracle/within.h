/// The points of a cloud that lie within a ball: all of them, less those that plain bounding boxes
/// rule out.
#ifndef HARNESS_ORACLE_WITHIN_H
#define HARNESS_ORACLE_WITHIN_H

#include <hullmark/core.h>

typedef struct hm_oracle_cloud hm_oracle_cloud;

/// Borrows nothing.
hm_oracle_cloud *hm_oracle_cloud_create(hm_points points);

void hm_oracle_cloud_free(hm_oracle_cloud *cloud);

typedef struct {
    const double *squares; ///< Their squared distances, rising. The next search writes over them.
    size_t count;
    size_t effort; ///< Boxes and points tested.
} hm_oracle_finds;

/// Those whose hm_distance_squared() from the centre is less than `limit`.
hm_oracle_finds hm_oracle_within(hm_oracle_cloud *cloud, hm_vec3 center, double limit);

#endif
