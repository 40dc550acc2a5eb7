/// The least sphere around a node's triangles. One around its children's would be looser.
#include "algorithms/mesh/tree/volume.h"

#include <hullmark/bounds.h>

static hm_status fit(const hm_volume_table *kind, const hm_contents *contents, void *volume,
                     double *girth) {
    (void)kind;
    hm_sphere *sphere = volume;
    hm_status status = hm_sphere_min(contents->corners, sphere);
    // The radius is taken again, so that it owes nothing to the search's tolerance.
    double farthest = 0;
    for (size_t i = 0; i < contents->corners.count; i++)
        farthest = fmax(farthest, hm_distance_squared(sphere->center, contents->corners.data[i]));
    sphere->radius = sqrt(farthest);
    *girth = 4 * farthest;
    return status;
}

static void move(const hm_volume_table *kind, const void *volume, hm_points corners,
                 const hm_move *by, hm_moved_volume *moved) {
    (void)kind, (void)corners;
    const hm_sphere *sphere = volume;
    moved->sphere =
        (hm_sphere){hm_pose_apply(&by->pose, sphere->center), sphere->radius + by->margin};
}

static bool meets(const void *volume, const hm_moved_volume *moved) {
    const hm_sphere *a = volume, *b = &moved->sphere;
    return hm_distance_squared(a->center, b->center) <=
           (a->radius + b->radius) * (a->radius + b->radius);
}

const hm_volume_table hm_sphere_volume = {sizeof(hm_sphere), .fit = fit, move, meets};
