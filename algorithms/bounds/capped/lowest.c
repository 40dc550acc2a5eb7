/// The dual simplex method: stand at the lowest point above three planes, and while another passes
/// overhead, take it in place of one of them.
#include "algorithms/bounds/capped/lowest.h"

#include <hullmark/vector.h>

enum { MOST_PIVOTS = 50 };

#define FAR 256.0
#define SLACK 1e-12
#define LEAST_RATE 1e-9 // A smaller pivot would leave three planes that barely meet.

static const hm_plane *highest_overhead(const hm_plane *planes, size_t count, hm_vec3 point) {
    const hm_plane *highest = NULL;
    double most = SLACK;
    for (size_t i = 0; i < count; i++) {
        double height = planes[i].offset - hm_dot(planes[i].normal, point);
        highest = height > most ? &planes[i] : highest;
        most = height > most ? height : most;
    }
    return highest;
}

/// Of a corner's edges, the one that reaches the plane with the least climb; -1 if none does.
static int gentlest_edge(const hm_vec3 edges[3], const hm_plane *plane, hm_vec3 up) {
    int gentlest = -1;
    double least = INFINITY;
    for (int i = 0; i < 3; i++) {
        double rate = hm_dot(plane->normal, edges[i]), climb = hm_dot(up, edges[i]) / rate;
        if (rate > LEAST_RATE && climb < least) {
            least = climb;
            gentlest = i;
        }
    }
    return gentlest;
}

bool hm_lowest_above(const hm_plane *planes, size_t count, hm_vec3 up, hm_vec3 *lowest) {
    hm_plane corner[3] = {{{copysign(1, up.x), 0, 0}, -FAR},
                          {{0, copysign(1, up.y), 0}, -FAR},
                          {{0, 0, copysign(1, up.z)}, -FAR}};
    for (int pivot = 0; pivot < MOST_PIVOTS; pivot++) {
        hm_vec3 edges[3]; // Edge i leaves plane i, and stays in the other two.
        for (int i = 0; i < 3; i++)
            edges[i] = hm_cross(corner[(i + 1) % 3].normal, corner[(i + 2) % 3].normal);
        double scale = 1 / hm_dot(corner[0].normal, edges[0]);
        for (int i = 0; i < 3; i++)
            edges[i] = hm_scale(edges[i], scale);
        *lowest =
            hm_unrotate(edges, (hm_vec3){corner[0].offset, corner[1].offset, corner[2].offset});

        const hm_plane *overhead = highest_overhead(planes, count, *lowest);
        if (!overhead)
            return hm_dot(*lowest, *lowest) < FAR * FAR / 4;
        int left = gentlest_edge(edges, overhead, up);
        if (left < 0)
            return false;
        corner[left] = *overhead;
    }
    return false;
}
